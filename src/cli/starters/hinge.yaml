# A double pendulum, and a wheel that a motor turns
size: [1280, 720]
fps: 60
duration: 8
background: "#14182b"

objects:
  - {type: rod, name: upper, motion: dynamic, from: [380, 300], to: [540, 240], radius: 10, fill: "#4cc9f0"}
  - {type: rod, name: lower, motion: dynamic, from: [540, 240], to: [600, 90], radius: 10, fill: "#ffd166", trail: 1}
  # With one body, a hinge joins it to the world. It is drawn only if it has a fill.
  - {type: hinge, bodies: upper, position: [380, 300], fill: white}
  - {type: hinge, bodies: [lower, upper], position: [540, 240], fill: white}

  - {type: box, name: paddle, motion: dynamic, position: [1010, 560], size: [280, 20], corner_radius: 10, fill: "#06d6a0"}
  - type: hinge
    bodies: paddle                          # without a position, at its centre
    motor: {speed: 120, torque: 4000000}    # degrees a second; without a torque nothing stops it
    fill: white
  - {type: ball, count: 20, rate: 3, area: [[980, 20], [1100, 80]], radius: 16, bounce: 0.3, fill: "#ff6b6b"}
