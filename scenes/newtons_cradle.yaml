# Five steel balls on ropes. Each hit is passed along the row, and sends the far ball out as high as the first began.
size: [1280, 720]
fps: 60
duration: 8
background: {gradient: ["#232946", "#3d3a63"]}

vars:
  lift: $(if(i == 0, -42, 0))
  x: $(640 + (i - 2) * 92)

objects:
  - {type: rod, motion: none, from: [330, 100], to: [330, 660], radius: 8, fill: "#6f7ba3", repeat: {count: 2, step: [620, 0]}}
  - {type: rod, motion: none, from: [330, 100], to: [950, 100], radius: 8, fill: "#8e9ac4"}
  - {type: box, motion: none, position: [640, 672], size: [760, 36], corner_radius: 12, fill: "#171a30"}

  - {type: rope, bodies: ball_$(i), to: [$x, 100], repeat: 5}
  - type: ball
    name: ball
    repeat: 5
    radius: 46
    position: [$(x + 400 * sin(lift)), $(100 + 400 * cos(lift))]
    bounce: 0.998
    friction: 0
    squash: 0
    stretch: 0
    shade: 1
    fill: "#c9d3e8"

golden: {frames: [0, 120, last], scale: 0.25}
expect:
  - {value: ball_4.position.x, time: 2.08, at_least: 1080}
  - {value: ball_2.position.x, between: [634, 646]}
  - {value: rope1_0.length, between: [399.9, 400.1]}
