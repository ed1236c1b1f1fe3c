# A ball in a turning ring grows, changes colour and plays the next note of a tune at each bounce, until it finds the gap.
size: [1080, 1920]
fps: 60
duration: 13
background: {radial: ["#252a55", "#0b0d1e"]}
world: {gravity: [0, 2200], bounds: none}
counters: {bounces: 0}
objects:
  - {type: text, name: count, text: $(bounces), position: [540, 290], font_size: 230}
  - {type: text, text: "Will it get out?", position: [540, 1660], font_size: 72, fill: "#9aa3d8"}
  - {type: solid, name: ring, position: [540, 1000], shape: {ring: {radius: 460, thickness: 22, gap: 36}}, angular_velocity: 70, fill: white}
  - {type: ball, name: ball, position: [540, 800], velocity: [900, 0], radius: 26, bounce: 1, friction: 0, shade: 0.4, fill: "#ff5c7a", trail: 0.3}
rules:
  - when: {hit: [ball, ring], min_speed: 50}
    do:
      - {add: bounces, value: 1}
      - {add: ball.radius, value: 3}
      - {set: ball.fill, cycle: ["#ff9f43", "#ffe066", "#5ce08a", "#4cc9f0", "#b388ff", "#ff5c7a"]}
      - {set: ring.fill, value: $(ball.fill)}
      - {set: ring.fill, value: white, over: 0.5}
      - {sound: pluck, notes: [E4, G4, A4, C5, A4, G4, E4, D4, E4, G4, A4, D5, C5, A4, G4, C4]}
  - {when: {value: ball.position.y, at_least: 1500}, times: 1, do: [{sound: bell, notes: [[C5, E5, G5]], volume: 0.6}, {set: count.fill, value: gold, over: 0.2}]}
golden: {frames: [0, 300, 648], scale: 0.2}
expect: [{value: bounces, time: 12.9, at_least: 10}]
