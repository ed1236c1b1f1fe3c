# Workload C: a textured grid of 120x34 cells. It is only drawn, so that ten of them do not collide.
size: [1920, 1080]
duration: 1
background: "#10141c"
objects:
  - type: gel
    motion: none
    lattice: [121, 35]
    spacing: 16
    look: soil
    position: [960, 600]
    angle: {keys: [{time: 0, value: -4}, {time: 1, value: 4}]}
