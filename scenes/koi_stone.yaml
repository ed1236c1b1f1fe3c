# A stone drops into the pond. The fish scatter, and drift back when it has sunk.
size: [1280, 720]
fps: 60
duration: 10
warmup: 4
seed: 6
background: {radial: ["#23807f", [0.55, "#14565f"], "#0a2c3c"], center: [0.45, 0.42], radius: 0.68}

vars:
  spot: [640, 360]
  plop: 6

objects:
  - type: polygon
    name: stone
    motion: none
    position: $spot
    points: [[-30, 4], [-23, -17], [0, -25], [24, -16], [31, 6], [16, 23], [-14, 22]]
    fill: {gradient: ["#b9c2c9", "#5d6b76"], angle: 60}
    start: $plop
    end: $(plop + 3)
    angle: {keys: [{time: $plop, value: 0}, {time: $(plop + 3), value: 70, ease: out}]}
    scale: {keys: [{time: $plop, value: 1.6}, {time: $(plop + 3), value: 0.6, ease: out}]}
    opacity: {keys: [{time: $(plop + 0.5), value: 1}, {time: $(plop + 3), value: 0}]}

  - {type: chain, name: minnows, skin: fish, count: 30, spread: 120, spacing: 2.8, fill: "#7fcfc0", pattern: none, opacity: 0.6,
     position: {circle: {center: $spot, radius: 110, period: -9}}, flee: {from: stone, radius: 300}}
  - {type: chain, name: koi, skin: fish, count: 6, spread: 170, spacing: 14, shadow: {fill: "#03182060", offset: [14, 21], blur: 9},
     position: {circle: {center: $spot, radius: 130, period: 10}}, flee: {from: stone, radius: 330}}

  - {type: ball, name: ripple, motion: none, position: $spot, fill: none, stroke: "#d8fff5", stroke_width: $(4 - i * 0.7),
     start: $plop, repeat: {count: 4, stagger: 0.22},
     radius: {keys: [{time: $plop, value: 30}, {time: $(plop + 3), value: $(430 - i * 60), ease: out}]},
     opacity: {keys: [{time: $plop, value: 0.8}, {time: $(plop + 3), value: 0, ease: out}]}}

golden: {frames: [110, 180, last], scale: 0.25}
expect:
  - {value: koi.count, equals: 6}
  - {value: koi.position.x, time: 9.9, between: [330, 950]}
