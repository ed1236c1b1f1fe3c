# Sixty jelly sweets pour into a jar, squash one another and settle.
size: [720, 720]
duration: 10
background: {radial: ["#fff6e6", "#f6d9c0"]}
world: {bounds: floor}

vars:
  flavours: [&cherry "#f2274c", &orange "#ff8c1a", &lemon "#ffd21f", &lime "#5fcf3a", &grape "#9b4de0", &berry "#2ea3f2"]
  sweet: &sweet {type: gel, spacing: 12, stiffness: 0.4, damping: 0.6, friction: 0.15, gloss: 0.9, velocity: [0, 260]}
  shapes:
    - &drop {<<: *sweet, shape: {circle: 27}}
    - &cube {<<: *sweet, lattice: [5, 5], corner_radius: 5}
    - &bar {<<: *sweet, lattice: [6, 4], corner_radius: 5}
    - &wedge {<<: *sweet, shape: {polygon: [[-30, 20], [-32, 12], [-5, -30], [5, -30], [32, 12], [30, 20]]}}

objects:
  - {type: box, motion: none, position: [360, 700], size: [720, 60], fill: "#c98f62"}
  - {type: polygon, motion: none, fill: "#ffffff70",
     points: [[205, 156], [515, 156], [514, 188], [546, 220], [556, 250], [556, 634], [520, 678], [200, 678], [164, 634], [164, 250], [174, 220], [206, 188]]}
  - {<<: *drop, name: first, start: 0, position: [305, -40], angle: 45, fill: *cherry}
  - {<<: *cube, start: 0.09, position: [415, -40], angle: 50, fill: *lime}
  - {<<: *wedge, start: 0.17, position: [356, -40], angle: 11, fill: *orange}
  - {<<: *drop, start: 0.26, position: [302, -40], angle: 51, fill: *berry}
  - {<<: *bar, start: 0.34, position: [408, -40], angle: 7, fill: *lemon}
  - {<<: *drop, start: 0.43, position: [362, -40], angle: 68, fill: *grape}
  - {<<: *cube, start: 0.51, position: [306, -40], angle: 22, fill: *orange}
  - {<<: *wedge, start: 0.60, position: [408, -40], angle: 27, fill: *berry}
  - {<<: *drop, start: 0.68, position: [364, -40], angle: 33, fill: *lemon}
  - {<<: *bar, start: 0.77, position: [305, -40], angle: 21, fill: *grape}
  - {<<: *drop, start: 0.85, position: [408, -40], angle: 80, fill: *cherry}
  - {<<: *cube, start: 0.94, position: [359, -40], angle: 11, fill: *lime}
  - {<<: *wedge, start: 1.02, position: [307, -40], angle: 85, fill: *lemon}
  - {<<: *drop, start: 1.10, position: [412, -40], angle: 31, fill: *grape}
  - {<<: *bar, start: 1.19, position: [357, -40], angle: 60, fill: *cherry}
  - {<<: *drop, start: 1.28, position: [303, -40], angle: 70, fill: *lime}
  - {<<: *cube, start: 1.36, position: [404, -40], angle: 37, fill: *orange}
  - {<<: *wedge, start: 1.45, position: [365, -40], angle: 39, fill: *berry}
  - {<<: *drop, start: 1.53, position: [305, -40], angle: 52, fill: *lime}
  - {<<: *bar, start: 1.62, position: [413, -40], angle: 36, fill: *orange}
  - {<<: *drop, start: 1.70, position: [361, -40], angle: 20, fill: *berry}
  - {<<: *cube, start: 1.79, position: [306, -40], angle: 33, fill: *lemon}
  - {<<: *wedge, start: 1.87, position: [405, -40], angle: 5, fill: *grape}
  - {<<: *drop, start: 1.96, position: [364, -40], angle: 35, fill: *cherry}
  - {<<: *bar, start: 2.04, position: [310, -40], angle: 82, fill: *berry}
  - {<<: *drop, start: 2.12, position: [415, -40], angle: 43, fill: *lemon}
  - {<<: *cube, start: 2.21, position: [364, -40], angle: 25, fill: *grape}
  - {<<: *wedge, start: 2.30, position: [308, -40], angle: 25, fill: *cherry}
  - {<<: *drop, start: 2.38, position: [414, -40], angle: 56, fill: *lime}
  - {<<: *bar, start: 2.47, position: [356, -40], angle: 45, fill: *orange}
  - {<<: *drop, start: 2.55, position: [313, -40], angle: 75, fill: *grape}
  - {<<: *cube, start: 2.64, position: [414, -40], angle: 71, fill: *cherry}
  - {<<: *wedge, start: 2.72, position: [359, -40], angle: 12, fill: *lime}
  - {<<: *drop, start: 2.81, position: [313, -40], angle: 29, fill: *orange}
  - {<<: *bar, start: 2.89, position: [416, -40], angle: 74, fill: *berry}
  - {<<: *drop, start: 2.98, position: [357, -40], angle: 15, fill: *lemon}
  - {<<: *cube, start: 3.06, position: [304, -40], angle: 37, fill: *orange}
  - {<<: *wedge, start: 3.15, position: [404, -40], angle: 5, fill: *berry}
  - {<<: *drop, start: 3.23, position: [365, -40], angle: 10, fill: *lemon}
  - {<<: *bar, start: 3.32, position: [313, -40], angle: 86, fill: *grape}
  - {<<: *drop, start: 3.40, position: [404, -40], angle: 41, fill: *cherry}
  - {<<: *cube, start: 3.49, position: [359, -40], angle: 19, fill: *lime}
  - {<<: *wedge, start: 3.57, position: [308, -40], angle: 79, fill: *lemon}
  - {<<: *drop, start: 3.66, position: [405, -40], angle: 37, fill: *grape}
  - {<<: *bar, start: 3.74, position: [357, -40], angle: 56, fill: *cherry}
  - {<<: *drop, start: 3.83, position: [304, -40], angle: 32, fill: *lime}
  - {<<: *cube, start: 3.91, position: [413, -40], angle: 20, fill: *orange}
  - {<<: *wedge, start: 4, position: [363, -40], angle: 1, fill: *berry}
  - {<<: *drop, start: 4.08, position: [302, -40], angle: 58, fill: *cherry}
  - {<<: *bar, start: 4.17, position: [409, -40], angle: 46, fill: *lime}
  - {<<: *drop, start: 4.25, position: [363, -40], angle: 12, fill: *orange}
  - {<<: *cube, start: 4.33, position: [305, -40], angle: 54, fill: *berry}
  - {<<: *wedge, start: 4.42, position: [405, -40], angle: 7, fill: *lemon}
  - {<<: *drop, start: 4.50, position: [354, -40], angle: 21, fill: *grape}
  - {<<: *bar, start: 4.59, position: [312, -40], angle: 19, fill: *berry}
  - {<<: *drop, start: 4.68, position: [404, -40], angle: 69, fill: *lemon}
  - {<<: *cube, start: 4.76, position: [363, -40], angle: 31, fill: *grape}
  - {<<: *wedge, start: 4.85, position: [302, -40], angle: 15, fill: *cherry}
  - {<<: *drop, start: 4.93, position: [408, -40], angle: 52, fill: *lime}
  - {<<: *bar, name: last, start: 5.02, position: [357, -40], angle: 61, fill: *orange}
  - type: polygon
    name: jar
    friction: 0.1
    fill: "#a9d6e5d0"
    points: [[196, 150], [214, 150], [214, 190], [180, 222], [170, 250], [170, 630], [180, 656], [206, 666], [514, 666], [540, 656],
             [550, 630], [550, 250], [540, 222], [506, 190], [506, 150], [524, 150], [520, 186], [551, 215], [562, 248], [562, 634],
             [550, 668], [516, 684], [204, 684], [170, 668], [158, 634], [158, 248], [169, 215], [200, 186]]
  - {type: rod, motion: none, from: [196, 280], to: [196, 560], radius: 6, fill: "#ffffff70"}

golden: {frames: [60, 130, last], scale: 0.25}
expect:
  - {value: first.position.y, time: 9.9, between: [560, 660]}
  - {value: first.volume, time: 9.9, between: [0.95, 1.02]}
  - {value: last.position.y, time: 9.9, between: [230, 420]}
  - {value: last.velocity.y, time: 9.9, between: [-2, 2]}
