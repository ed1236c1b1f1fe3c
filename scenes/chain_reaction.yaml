# Dominoes drop a weight on a seesaw, which throws a ball at a switch. That lets a pendulum go, which spins a wheel.
size: [1280, 720]
fps: 60
duration: 9
background: {gradient: ["#1d2340", "#39406e"]}
world: {bounds: [[0, -400], [1280, 690]]}
counters: {stage: 0}

vars:
  wood: "#d9a866"
  steel: "#c3cbe0"
  colours: ["#ff5c7a", "#ff9f43", "#ffe066", "#5ce08a", "#4cc9f0", "#b388ff"]

objects:
  - {type: box, motion: none, position: [640, 705], size: [1280, 30], fill: "#141830"}
  - {type: text, text: "$(stage) of 4", position: [60, 620], align: left, font_size: 72, opacity: 0.25}

  - {type: polygon, name: shelf, points: [[0, 130], [20, 130], [150, 250], [480, 250], [480, 268], [0, 268]], fill: "#6f7ba3"}
  - {type: ball, name: marble, position: [52, 128], radius: 18, bounce: 0.1, fill: white, pattern: quarters, shade: 0.5}
  - {type: box, name: domino, motion: dynamic, position: [200, 214], size: [11, 72], corner_radius: 1.5, friction: 0.3, density: 3,
     fill: "$(colours[i % 6])", repeat: {count: 7, step: [38, 0]}}
  - {type: ball, name: weight, position: [472, 224], radius: 26, density: 3, bounce: 0, fill: $steel, shade: 0.8}

  - {type: polygon, name: trestle, motion: none, points: [[640, 626], [676, 690], [604, 690]], fill: "#6f7ba3"}
  - type: group
    name: seesaw
    motion: dynamic
    position: [640, 630]
    angle: 16
    density: 0.3
    objects:
      - {type: box, size: [340, 12], corner_radius: 3, fill: $wood}
      - {type: box, position: [-165, -18], size: [10, 30], corner_radius: 3, fill: $wood, repeat: {count: 2, step: [330, 0]}}
  - {type: hinge, bodies: seesaw, position: [640, 630], limits: [-32, 0], fill: $steel, radius: 7}
  - {type: ball, name: flier, position: [784, 649], radius: 15, density: 0.6, bounce: 0.3, fill: "#ff5c7a", shade: 0.5, trail: 0.25}

  - {type: rod, name: wire, motion: none, from: [600, 220], to: [1266, 220], radius: 1.5, fill: "#6f7ba3"}
  - {type: box, name: switch, position: [600, 220], size: [130, 20], corner_radius: 6, fill: "#ff5c7a"}
  - {type: rope, name: catch, bodies: bob, to: [1266, 220]}
  - {type: rope, name: cord, bodies: bob, to: [1000, 110], length: 330}
  - {type: ball, motion: none, position: [1000, 110], radius: 7, fill: $steel}
  - {type: ball, name: bob, position: [$(1000 + 330 * sin(44)), $(110 + 330 * cos(44))], radius: 30, density: 4, bounce: 0.7, fill: $steel, shade: 0.8}

  - {type: polygon, motion: none, points: [[950, 556], [980, 690], [920, 690]], fill: "#6f7ba3"}
  - type: group
    name: wheel
    motion: dynamic
    position: [950, 556]
    density: 0.5
    objects:
      - {type: rod, from: [0, 0], to: [$(112 * sin(i * 60)), $(-112 * cos(i * 60))], radius: 9, fill: "$(colours[i])", repeat: 6}
      - {type: ball, radius: 24, fill: $wood}
  - {type: hinge, name: axle, bodies: wheel, position: [950, 556], fill: $steel, radius: 7}
  - {type: box, name: confetti, motion: dynamic, start: never, end: 1.3, size: [14, 8], fill: $item, ignores: [wheel, bob, confetti],
     angular_velocity: 500, opacity: {keys: [{time: 1, value: 1}, {time: 1.3, value: 0}]}, repeat: {each: $colours}}

rules:
  - {when: {hit: domino, min_speed: 40}, cooldown: 0.08, do: {sound: pluck, notes: [C4, D4, E4, G4, A4, C5, D5, E5], by_speed: false, volume: 0.5}}
  - {when: {hit: [marble, domino]}, times: 1, do: {add: stage, value: 1}}
  - {when: {hit: [weight, seesaw]}, times: 1, do: [{add: stage, value: 1}, {sound: thud}, {shake: 6}]}
  - when: {hit: [flier, switch]}
    times: 1
    do:
      - {add: stage, value: 1}
      - {set: switch.fill, value: "#5ce08a"}
      - {set: wire.fill, value: "#5ce08a", over: 0.2}
      - {end: catch}
      - {sound: bell, notes: G5, by_speed: false}
  - when: {hit: [bob, wheel]}
    times: 1
    do: [{add: stage, value: 1}, {sound: thud, notes: G4}, {set: cord.length, value: 280, over: 0.6, ease: in_out}]
  - when: {every: 0.04}
    if: $(abs(axle.angle) > 90)
    times: 60
    do:
      - {spawn: confetti, position: [950, 556], velocity: "$(random([-330, -950], [330, -550]))"}
      - {sound: pop, notes: [C4, E4, G4, C5], volume: 0.25}

golden: {frames: [0, 150, 300], scale: 0.25}
expect:
  - {value: stage, time: 0, equals: 0}
  - {value: stage, from: 7, equals: 4}
