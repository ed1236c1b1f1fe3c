# Where a loaded beam strains: most along its top and bottom by the wall, and round the holes; least down its middle.
size: [1280, 720]
duration: 6
background: {gradient: ["#141927", "#232b40"]}

objects:
  - type: gel
    name: beam
    shape: {mask: assets/beam.png}
    position: [560, 280]
    spacing: 10
    pin: [left]
    stiffness: 100
    damping: 1
    show: stress
    stress_range: 0.035
  - {type: box, name: wall, position: [70, 360], size: [140, 720], motion: none,
     fill: {gradient: ["#39425a", "#566180"], angle: 0}}
  - {type: box, name: load, motion: dynamic, position: [860, 170], size: [110, 90], corner_radius: 8, density: 4,
     friction: 1, start: 1.5, fill: {gradient: ["#dfe5f2", "#9aa5bf"]}}
  # Air stills its swing.
  - {type: disturbance, name: air, drag: 2.5}

golden: {frames: [44, 70, last], scale: 0.25}
expect:
  - {value: beam.stress, time: 1.45, between: [0.015, 0.03]}
  - {value: beam.stress, time: 5.9, between: [0.035, 0.055]}
  - {value: beam.pieces, between: [1, 1]}
