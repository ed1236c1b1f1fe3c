# Beads take twelve chances to go left or right, and pile up in a bell curve.
size: [720, 960]
duration: 27
background: {gradient: ["#1d2a44", "#101726"]}

vars:
  brass: &brass {gradient: ["#ffe29a", "#c98a2e"], angle: 60}
  peg: &peg {type: ball, motion: static, radius: 8, bounce: 0, fill: *brass}
  slat: &slat {type: box, size: [4, 340], corner_radius: 2, fill: "#62759c"}
  chute: &chute {type: rod, radius: 4, friction: 0, fill: "#8fa3cc"}

objects:
  - type: ball
    name: beads
    count: 650
    rate: 35
    area: [[250, 20], [470, 50]]
    radius: 4.5
    bounce: 0.2
    friction: 0.2
    palette: ["#ff6b6b", "#ff8e72", "#ffb26b", "#ff5e8a"]
  # Thick air keeps a bead from skipping sideways past several pegs.
  - {type: disturbance, name: air, area: [[0, 150], [720, 610]], drag: 4.5}
  - {<<: *chute, from: [200, 60], to: [340, 160]}
  - {<<: *chute, from: [520, 60], to: [380, 160]}
  - {<<: *chute, from: [340, 160], to: [340, 196]}
  - {<<: *chute, from: [380, 160], to: [380, 196]}
  - {<<: *slat, position: [90, 790]}
  - {<<: *slat, position: [126, 790]}
  - {<<: *slat, position: [162, 790]}
  - {<<: *slat, position: [198, 790]}
  - {<<: *slat, position: [234, 790]}
  - {<<: *slat, position: [270, 790]}
  - {<<: *slat, position: [306, 790]}
  - {<<: *slat, position: [342, 790]}
  - {<<: *slat, position: [378, 790]}
  - {<<: *slat, position: [414, 790]}
  - {<<: *slat, position: [450, 790]}
  - {<<: *slat, position: [486, 790]}
  - {<<: *slat, position: [522, 790]}
  - {<<: *slat, position: [558, 790]}
  - {<<: *slat, position: [594, 790]}
  - {<<: *slat, position: [630, 790]}
  - {<<: *peg, position: [324, 230]}
  - {<<: *peg, position: [360, 230]}
  - {<<: *peg, position: [396, 230]}
  - {<<: *peg, position: [306, 262]}
  - {<<: *peg, position: [342, 262]}
  - {<<: *peg, position: [378, 262]}
  - {<<: *peg, position: [414, 262]}
  - {<<: *peg, position: [288, 294]}
  - {<<: *peg, position: [324, 294]}
  - {<<: *peg, position: [360, 294]}
  - {<<: *peg, position: [396, 294]}
  - {<<: *peg, position: [432, 294]}
  - {<<: *peg, position: [270, 326]}
  - {<<: *peg, position: [306, 326]}
  - {<<: *peg, position: [342, 326]}
  - {<<: *peg, position: [378, 326]}
  - {<<: *peg, position: [414, 326]}
  - {<<: *peg, position: [450, 326]}
  - {<<: *peg, position: [252, 358]}
  - {<<: *peg, position: [288, 358]}
  - {<<: *peg, position: [324, 358]}
  - {<<: *peg, position: [360, 358]}
  - {<<: *peg, position: [396, 358]}
  - {<<: *peg, position: [432, 358]}
  - {<<: *peg, position: [468, 358]}
  - {<<: *peg, position: [234, 390]}
  - {<<: *peg, position: [270, 390]}
  - {<<: *peg, position: [306, 390]}
  - {<<: *peg, position: [342, 390]}
  - {<<: *peg, position: [378, 390]}
  - {<<: *peg, position: [414, 390]}
  - {<<: *peg, position: [450, 390]}
  - {<<: *peg, position: [486, 390]}
  - {<<: *peg, position: [216, 422]}
  - {<<: *peg, position: [252, 422]}
  - {<<: *peg, position: [288, 422]}
  - {<<: *peg, position: [324, 422]}
  - {<<: *peg, position: [360, 422]}
  - {<<: *peg, position: [396, 422]}
  - {<<: *peg, position: [432, 422]}
  - {<<: *peg, position: [468, 422]}
  - {<<: *peg, position: [504, 422]}
  - {<<: *peg, position: [198, 454]}
  - {<<: *peg, position: [234, 454]}
  - {<<: *peg, position: [270, 454]}
  - {<<: *peg, position: [306, 454]}
  - {<<: *peg, position: [342, 454]}
  - {<<: *peg, position: [378, 454]}
  - {<<: *peg, position: [414, 454]}
  - {<<: *peg, position: [450, 454]}
  - {<<: *peg, position: [486, 454]}
  - {<<: *peg, position: [522, 454]}
  - {<<: *peg, position: [180, 486]}
  - {<<: *peg, position: [216, 486]}
  - {<<: *peg, position: [252, 486]}
  - {<<: *peg, position: [288, 486]}
  - {<<: *peg, position: [324, 486]}
  - {<<: *peg, position: [360, 486]}
  - {<<: *peg, position: [396, 486]}
  - {<<: *peg, position: [432, 486]}
  - {<<: *peg, position: [468, 486]}
  - {<<: *peg, position: [504, 486]}
  - {<<: *peg, position: [540, 486]}
  - {<<: *peg, position: [162, 518]}
  - {<<: *peg, position: [198, 518]}
  - {<<: *peg, position: [234, 518]}
  - {<<: *peg, position: [270, 518]}
  - {<<: *peg, position: [306, 518]}
  - {<<: *peg, position: [342, 518]}
  - {<<: *peg, position: [378, 518]}
  - {<<: *peg, position: [414, 518]}
  - {<<: *peg, position: [450, 518]}
  - {<<: *peg, position: [486, 518]}
  - {<<: *peg, position: [522, 518]}
  - {<<: *peg, position: [558, 518]}
  - {<<: *peg, position: [144, 550]}
  - {<<: *peg, position: [180, 550]}
  - {<<: *peg, position: [216, 550]}
  - {<<: *peg, position: [252, 550]}
  - {<<: *peg, position: [288, 550]}
  - {<<: *peg, position: [324, 550]}
  - {<<: *peg, position: [360, 550]}
  - {<<: *peg, position: [396, 550]}
  - {<<: *peg, position: [432, 550]}
  - {<<: *peg, position: [468, 550]}
  - {<<: *peg, position: [504, 550]}
  - {<<: *peg, position: [540, 550]}
  - {<<: *peg, position: [576, 550]}
  - {<<: *peg, position: [126, 582]}
  - {<<: *peg, position: [162, 582]}
  - {<<: *peg, position: [198, 582]}
  - {<<: *peg, position: [234, 582]}
  - {<<: *peg, position: [270, 582]}
  - {<<: *peg, position: [306, 582]}
  - {<<: *peg, position: [342, 582]}
  - {<<: *peg, position: [378, 582]}
  - {<<: *peg, position: [414, 582]}
  - {<<: *peg, position: [450, 582]}
  - {<<: *peg, position: [486, 582]}
  - {<<: *peg, position: [522, 582]}
  - {<<: *peg, position: [558, 582]}
  - {<<: *peg, position: [594, 582]}

golden: {frames: [60, 300], scale: 0.25}
expect:
  - {value: beads.count, time: 10, equals: 351}
  - {value: beads.position.x, time: 10, between: [345, 375]}
