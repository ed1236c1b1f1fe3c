# A star tumbles down a hill, both drawn from their corners
size: [1280, 720]
fps: 60
duration: 5
background: {gradient: ["#14213d", "#3d5a98"]}

objects:
  # With no `position`, the points are places on the canvas. The outline may be concave.
  - type: polygon
    name: hill
    points: [[0, 260], [260, 360], [520, 540], [760, 630], [1000, 640], [1280, 520], [1280, 720], [0, 720]]
    friction: 0.9
    fill: {gradient: ["#52b788", "#1b5e45"]}

  # With one, they are relative to it.
  - type: polygon
    name: star
    motion: dynamic         # `static` only pushes, and `none` is only drawn
    position: [130, 110]
    points: [[0, -80], [26, -36], [76, -25], [43, 14], [47, 65], [0, 45], [-47, 65], [-43, 14], [-76, -25], [-26, -36]]
    velocity: [160, 0]
    angular_velocity: 180   # degrees a second, clockwise
    friction: 0.9           # the smaller friction of the two counts
    bounce: 0.3
    fill: gold
    stroke: "#fff3b0"
    stroke_width: 4
