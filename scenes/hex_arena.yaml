# An arena builds itself tile by tile, its wall last, while the camera circles it and draws back.
dimensions: 3
size: [1280, 720]
fps: 60
duration: 8
background: {gradient: ["#0d1124", "#232b52"]}
floor: {fill: "#39426e", tile: 0}
light: {model: studio, from: [-0.75, 0.72, 0.4], sun_strength: 0.58, ambient_strength: 0.64}

camera:
  target: {keys: [{time: 0, value: [0, 10, 0]}, {time: 5.5, value: [0, -55, 0], ease: out}]}
  position:
    circle:
      center: {keys: [{time: 0, value: [0, 330, 0]}, {time: 5.5, value: [0, 560, 0], ease: out}]}
      radius: {keys: [{time: 0, value: 330}, {time: 5.5, value: 770, ease: out}]}
      period: 40
      phase: 0.04

objects:
  - type: hex_spiral
    name: arena
    rings: 8
    tile: 28
    gap: 2
    rate: 40
    grow: 0.6
    height: 12
    jitter: 20
    wall_height: 55
    fill: {gradient: ["#8af5d4", "#36b3ec", "#6160e8"]}
    wall_fill: "#ffab52"

golden: {frames: [60, 290, last], scale: 0.25}
expect:
  - {value: arena.count, time: 6, between: [217, 217]}
  - {value: arena.walls, time: 6, between: [48, 48]}
