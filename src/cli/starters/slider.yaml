# A lift that a motor drives up and down its rail, and a block that slides down to its limit
size: [1280, 720]
fps: 60
duration: 6
background: "#14182b"

objects:
  - {type: box, name: lift, motion: dynamic, position: [340, 640], size: [260, 24], corner_radius: 8, fill: "#4cc9f0"}
  - type: slider
    bodies: lift
    direction: [0, -1]
    limits: [0, 400]      # pixels along the direction, from where it starts
    motor:
      speed: {keys: [{time: 0, value: 0}, {time: 1, value: 320}, {time: 2, value: 0}, {time: 3, value: 0},
                     {time: 4, value: -320}, {time: 5, value: 0}]}
    fill: white
  - {type: box, motion: dynamic, position: [340, 598], size: [60, 60], fill: "#ffd166", repeat: {count: 3, step: [0, -60]}}

  - {type: box, name: block, motion: dynamic, position: [720, 200], size: [90, 60], angle: 14, corner_radius: 8, fill: "#ff6b6b"}
  - {type: slider, bodies: block, direction: [4, 1], limits: [0, 440], fill: white}
