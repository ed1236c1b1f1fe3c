# Beads take twelve chances to go left or right, and pile up in a bell curve.
size: [720, 960]
duration: 27
background: {gradient: ["#1d2a44", "#101726"]}

objects:
  - {type: ball, name: beads, count: 650, rate: 35, area: [[250, 20], [470, 50]], radius: 4.5, bounce: 0.2,
     friction: 0.2, palette: ["#ff6b6b", "#ff8e72", "#ffb26b", "#ff5e8a"]}
  # Thick air keeps a bead from skipping sideways past several pegs.
  - {type: disturbance, name: air, area: [[0, 150], [720, 610]], drag: 4.5}
  - &chute {type: rod, from: [$(360 + side * 160), 60], to: [$(360 + side * 20), 160], radius: 4, friction: 0,
            fill: "#8fa3cc", repeat: {each: [-1, 1], as: side}}
  - {<<: *chute, from: [$(360 + side * 20), 160], to: [$(360 + side * 20), 196]}
  - {type: box, position: [90, 790], size: [4, 340], corner_radius: 2, fill: "#62759c", repeat: {count: 16, step: [36, 0]}}
  - type: group
    position: [324, 230]
    repeat: {count: 12, index: row, step: [-18, 32]}
    objects:
      - {type: ball, name: peg, motion: static, radius: 8, bounce: 0, fill: {gradient: ["#ffe29a", "#c98a2e"], angle: 60},
         repeat: {count: $(row + 3), step: [36, 0]}}

golden: {frames: [60, 300], scale: 0.25}
expect:
  - {value: beads.count, time: 10, equals: 351}
  - {value: beads.position.x, time: 10, between: [345, 375]}
