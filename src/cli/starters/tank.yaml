# A tank drives over hills and fires two shells into the wind
size: [1280, 720]
duration: 7
background: {gradient: ["#6db6e8", "#fdf1d6"]}

objects:
  - type: gel
    name: land
    shape: {hills: {size: [1280, 320], height: 70}}
    look: soil
    pin: [left, right, bottom]
    settle: true
    stiffness: 3
    friction: 1         # enough for slopes of 45 degrees

  - type: tank
    name: tank
    position: [120, 435]
    size: [72, 36]
    fill: tomato
    drive: {keys: [{time: 2, value: 110}, {time: 2.5, value: 0}]}   # the tracks' speed; 0 brakes
    shots:              # an angle of -45 is up and to the right
      - {time: 2.8, angle: -55, speed: 850, radius: 50}
      - {time: 4, angle: -40, speed: 700, radius: 70}

  - {type: disturbance, name: wind, acceleration: [-80, 0], affects: [tank]}
