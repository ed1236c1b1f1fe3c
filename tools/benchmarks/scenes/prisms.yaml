# Workload D: 7,651 hexagonal prisms, without shadows or a floor.
dimensions: 3
size: [1920, 1080]
duration: 1
background: "#10141c"
floor: none
light: {shadows: 0}
camera: {position: [120, 1050, 1250], target: [0, 0, 130]}
objects:
  - type: hex_spiral
    rings: 50
    tile: 10
    bevel: 0
    gloss: 0
    height: 10
    jitter: 20
    wall_height: 40
    progress: 1
    fill: {gradient: ["#d14747", "#8cd147", "#47d1d1", "#8c47d1"]}
