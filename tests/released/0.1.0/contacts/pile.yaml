# Every kind that touches, in 2D. Its 48 objects make the manifest a sketch.
size: [160, 90]
fps: 10
duration: 0.6
vars: {peg: &peg {type: ball, motion: none, radius: 1, position: [4, 4]}}
objects: [
  {type: gel, name: land, shape: {hills: {size: [160, 24]}}, spacing: 8, look: soil, motion: static},
  {type: gel, lattice: [3, 3], spacing: 6, position: [40, 40], stiffness: 1},
  {type: ball, count: 6, radius: {min: 2, max: 4}, area: [[60, 5], [110, 35]]},
  {type: box, motion: dynamic, size: [12, 8], position: [20, 30], angle: 20},
  {type: tank, size: [20, 10], position: [130, 50], shots: [{time: 0.1, angle: -150, speed: 200, radius: 8}]},
  {type: explosion, position: [80, 70], radius: 8, speed: 100, start: 0.3},
  {type: disturbance, acceleration: [50, 0], gust: 0.5},
  {type: disturbance, area: [[0, 75], [160, 90]], water: {density: 1.2}, fill: "#3070c0"},
  *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg,
  *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg, *peg]
golden: {frames: [0, last], scale: 0.5}
