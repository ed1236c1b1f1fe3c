# Two charges dig craters in soft hills and throw a crate
size: [1280, 720]
duration: 5
background: {gradient: ["#6db6e8", "#fdf1d6"]}

objects:
  - type: gel
    name: land
    shape: {hills: {size: [1280, 320], height: 70}}
    look: soil
    pin: [left, right, bottom]
    settle: true        # it starts at rest, as drawn
    stiffness: 1        # lower wobbles more
    friction: 1

  - {type: box, name: crate, motion: dynamic, position: [520, 360], size: [50, 50], corner_radius: 5, fill: goldenrod}

  - type: explosion
    name: first
    start: 1
    position: [440, 490]
    radius: 80          # of the crater; it throws things three times as far
    speed: 600          # 0 only digs
  - {type: explosion, name: second, start: 2.5, position: [900, 480], radius: 110, speed: 400}
