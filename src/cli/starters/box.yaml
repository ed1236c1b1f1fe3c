# A heavy ball knocks down a tower of boxes
size: [1280, 720]
fps: 60
duration: 4
background: {gradient: ["#ffe9c7", "#ffd0b0"]}

vars:
  # `&crate` names these keys, and `<<: *crate` copies them into an object.
  crate: &crate
    type: box
    motion: dynamic       # boxes stand still unless they are told otherwise
    size: [90, 90]
    corner_radius: 6
    fill: {gradient: ["#3fc1c9", "#2a9db5"]}
    stroke: "#1d3557"
    stroke_width: 3

objects:
  - {type: box, name: ground, position: [640, 690], size: [1280, 60], fill: "#1d3557"}
  - {<<: *crate, position: [740, 615]}
  - {<<: *crate, position: [840, 615]}
  - {<<: *crate, position: [940, 615]}
  - {<<: *crate, position: [790, 525]}
  - {<<: *crate, position: [890, 525]}
  - {<<: *crate, position: [840, 435], fill: gold}

  - type: ball
    name: shot
    start: 0.4            # it appears then, and flies in from outside the picture
    position: [-60, 420]
    velocity: [1100, -250]
    radius: 50
    density: 3            # try --set shot.density=0.5
    bounce: 0.2
    fill: "#e63946"
    pattern: stripe
