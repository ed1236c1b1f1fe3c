# Three weights on springs of different frequencies, and a board on two
size: [1280, 720]
fps: 60
duration: 6
background: "#14182b"

objects:
  - {type: ball, name: weight, position: [$(160 + i * 150), 220], radius: 36, fill: "#ffd166", repeat: 3}
  - type: spring
    repeat: 3
    bodies: weight_$(i)
    from: [$(160 + i * 150), 184]
    to: [$(160 + i * 150), 30]       # with one body, a place in the world
    frequency: $(0.5 + i * 0.2)      # bounces a second
    damping: 0.03                    # at 1 it would not overshoot

  - {type: box, name: board, motion: dynamic, position: [920, 520], size: [360, 24], corner_radius: 8, fill: "#4cc9f0"}
  - {type: slider, bodies: board, direction: [0, 1]}
  - {type: spring, bodies: board, from: [800, 532], to: [800, 716], frequency: 1.6, radius: 22, thickness: 5,
     repeat: {count: 2, step: [240, 0]}}
  - {type: ball, position: [920, 80], radius: 44, bounce: 0, fill: "#ff6b6b"}
