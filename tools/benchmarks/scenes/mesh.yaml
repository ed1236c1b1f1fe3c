# Workload C: a textured grid of 120x34 cells, which bends as its foot is rocked.
size: [1920, 1080]
duration: 1
background: "#10141c"
world: {bounds: none}
objects:
  - type: gel
    lattice: [121, 35]
    spacing: 16
    look: soil
    pin: [bottom]
    position: [960, 600]
    angle: {keys: [{time: 0, value: -4}, {time: 1, value: 4}]}
