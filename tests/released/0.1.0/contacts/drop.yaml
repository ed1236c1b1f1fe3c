# A jelly and a ball land in 3D.
dimensions: 3
size: [64, 40]
fps: 10
duration: 0.5
objects:
  - {type: gel, lattice: [3, 3, 3], spacing: 10, position: [0, 20, 0]}
  - {type: ball, radius: 8, position: [4, 60, 0]}
golden: {frames: last}
