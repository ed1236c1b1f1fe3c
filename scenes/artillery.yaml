# Two tanks trade shells in a wind. Craters open, and land that has been undermined sags, tears off and tumbles.
size: [1280, 720]
duration: 15
seed: 6
background: {gradient: ["#5fa8e0", [0.5, "#c6e6f3"], [0.75, "#fbf0d9"]]}

vars:
  far: &far {type: gel, motion: none, spacing: 64}
  cloud: &cloud {type: rod, motion: none, fill: white, velocity: [22, 0]}
  tank: &tank {type: tank, size: [60, 30], density: 2}

objects:
  - {<<: *cloud, from: [60, 110], to: [210, 110], radius: 17}
  - {<<: *cloud, from: [105, 90], to: [155, 90], radius: 24}
  - {<<: *cloud, from: [760, 170], to: [870, 170], radius: 13}
  - {<<: *cloud, from: [795, 155], to: [830, 155], radius: 18}
  - {<<: *far, name: peaks, shape: {hills: {size: [1280, 440], height: 150, roughness: 0.6}}, fill: "#b1d0e4"}
  - {<<: *far, name: downs, shape: {hills: {size: [1280, 370], height: 70}},
     fill: {gradient: ["#a3cacd", [0.35, "#6f9fab"], [0.7, "#2f4a5e"], "#1d2a3a"]}}

  # The seed shapes the hills and their caves. `strength` is low enough that a long overhang tears by itself.
  - type: gel
    name: land
    shape: {hills: {size: [1280, 420], height: 200, caves: 6}}
    look: soil
    stiffness: 2.5
    strength: 0.043
    damping: 0.6
    friction: 1
    settle: true
    pin: [left, right, bottom]

  - <<: *tank
    name: red
    position: [96.5, 480.5]
    fill: "#e2593f"
    shots:
      - {time: 0.5, angle: -66, speed: 983, radius: 44}
      - {time: 2.9, angle: -50, speed: 486, radius: 46}     # thins the neck of the first hilltop
      - {time: 5.2, angle: -68, speed: 819, radius: 56}
      - {time: 7.6, angle: -75, speed: 887, radius: 96}     # opens a pit into the big cave
      - {time: 10.4, angle: -64, speed: 1019, radius: 46}
  - <<: *tank
    name: blue
    position: [1186, 373]
    angle: -5
    fill: "#3f8fe0"
    shots:
      - {time: 1.5, angle: -125, speed: 850, radius: 50}    # cuts through the roof of a cave
      - {time: 4.3, angle: -160, speed: 546, radius: 50}    # undermines the second hilltop
      - {time: 5.6, angle: -168, speed: 620, radius: 44}
      - {time: 6.7, angle: -128, speed: 741, radius: 50}
      - {time: 9.6, angle: -170, speed: 609, radius: 30}    # tips it into the pit
      - {time: 10.8, angle: -124, speed: 1074, radius: 40}

  # It blows on the tanks, and so on their shells and smoke.
  - {type: disturbance, name: wind, acceleration: [90, 0], gust: 0.3, affects: [red, blue]}

rules:
  - when: {explosion: red}
    do: [{sound: boom, notes: [C4, D4, A3, E3]}, {shake: 9}]
  - when: {explosion: blue}
    do: [{sound: boom, notes: [B3, D4, C4]}, {shake: 9}]
  - {when: {tear: land}, cooldown: 0.15, do: {sound: thud, notes: [E3, G3, D3], by_speed: false, volume: 0.35}}
  - {when: {hit: land, min_speed: 80}, cooldown: 0.1, do: {sound: thud, notes: [C3, A2]}}

golden: {frames: [101, 340, last], scale: 0.25}
expect:
  - {value: land.pieces, until: 3.5, equals: 1}
  - {value: land.pieces, time: 5.5, at_least: 2}      # the first hilltop has torn off under its own weight
  - {value: land.pieces, from: 9, at_least: 3}
  - {value: land.velocity.y, from: 14.5, equals: 0, within: 0.5}
  - {value: red.position.y, at_most: 500}
  - {value: blue.position.y, at_most: 430}
