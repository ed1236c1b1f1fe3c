# Koi under lily pads, above a shoal of minnows. The warm-up lets them settle into their rounds, so the clip loops.
size: [1280, 720]
fps: 60
duration: 20
warmup: 20
seed: 6
background: {radial: ["#23807f", [0.55, "#14565f"], "#0a2c3c"], center: [0.45, 0.42], radius: 0.68}

vars:
  weeds: [{at: [120, 150], r: 300}, {at: [1180, 600], r: 340}, {at: [520, 720], r: 220}]
  sunlight: [{at: [520, 280], r: 320, round: 90, period: 20}, {at: [880, 380], r: 240, round: 110, period: -20}]
  stones: [{at: [345, 660], turn: 20, size: 1.5}, {at: [405, 690], turn: -40, size: 0.9}, {at: [275, 610], turn: 70, size: 0.65},
           {at: [420, 640], turn: 150, size: 0.45}, {at: [930, 60], turn: -15, size: 1.35}, {at: [985, 105], turn: 50, size: 0.75},
           {at: [850, 40], turn: 110, size: 0.6}]
  ripples: [{at: [430, 520], r: 170, t: 0}, {at: [430, 520], r: 115, t: 0}, {at: [900, 190], r: 140, t: 2}]
  pads: [{at: [95, 95], turn: 20, size: 1}, {at: [215, 48], turn: 150, size: 0.61}, {at: [52, 232], turn: -70, size: 0.61},
         {at: [1248, 478], turn: 110, size: 1}, {at: [1175, 620], turn: 200, size: 1}, {at: [1040, 680], turn: -40, size: 0.61},
         {at: [1130, 70], turn: 120, size: 0.61}, {at: [170, 668], turn: -30, size: 0.61}]
  petals: [["#c94f83", "#ffc4d8"], ["#e473a0", "#ffe6ef"], ["#f8a9c5", "#ffffff"]]

objects:
  # The bottom.
  - {type: ball, name: weed, motion: none, position: $(item.at), radius: $(item.r), repeat: {each: $weeds},
     fill: {radial: ["#06282c80", [0.5, "#06282c48"], "#06282c00"]}}
  - {type: ball, name: light, motion: none, radius: $(item.r), repeat: {each: $sunlight},
     position: {circle: {center: $(item.at), radius: $(item.round), period: $(item.period)}},
     fill: {radial: ["#9ff0d030", [0.5, "#9ff0d016"], "#9ff0d000"]}}
  - {type: chain, name: stone, skin: line, segments: 5, spacing: 5, widths: [34, 40, 34], repeat: {each: $stones},
     position: $(item.at), angle: $(item.turn), scale: $(item.size), opacity: 0.75,
     fill: {gradient: ["#2b6b6d", "#164850"]}, shadow: {fill: "#04202a50", offset: [3, 5], blur: 5}}

  - {type: chain, name: minnows, skin: fish, count: 22, spread: 110, spacing: 2.8, fill: "#7fcfc0", pattern: none,
     opacity: 0.5, position: {wander: {area: [[60, 40], [1220, 680]], speed: 95, period: 20}}}
  - {type: chain, name: koi, skin: fish, count: 6, spacing: 16, shadow: {fill: "#03182060", offset: [14, 21], blur: 9},
     position: {wander: {area: [[60, 50], [1220, 670]], speed: 100, period: 20}}}

  # The surface: ripples, then lily pads and their flowers.
  - {type: ball, name: ripple, motion: none, position: $(item.at), fill: none, stroke: "#d8fff570", repeat: {each: $ripples},
     radius: {repeat: loop, keys: [{time: $(item.t), value: 0}, {time: $(item.t + 5), value: $(item.r), ease: out}]},
     opacity: {repeat: loop, keys: [{time: $(item.t), value: 0}, {time: $(item.t + 0.1), value: 1},
                                    {time: $(item.t + 5), value: 0, ease: out}]}}
  - type: group
    name: pad
    motion: none
    repeat: {each: $pads}
    position: $(item.at)
    angle: $(item.turn)
    scale: $(item.size)
    objects:
      - type: polygon
        fill: {radial: "$(if(item.size < 1, ['#a9d46d', [0.7, '#74b455'], '#559c4b'], ['#8cc663', [0.7, '#58a34e'], '#3f8a48']))"}
        stroke: "#a5d678"
        shadow: {fill: "#03182058", offset: "$([20, 30] / item.size)", blur: $(14 / item.size)}
        points: [[8, 0], [73, 10], [78, 15], [80, 23], [75, 35], [68, 46], [59, 56], [49, 64], [39, 71], [27, 77], [15, 81],
                 [2, 83], [-11, 82], [-24, 78], [-36, 73], [-47, 66], [-57, 58], [-66, 49], [-74, 38], [-79, 26], [-82, 13],
                 [-82, 0], [-80, -13], [-77, -25], [-72, -37], [-66, -49], [-58, -59], [-48, -68], [-37, -74], [-24, -78],
                 [-11, -80], [2, -81], [14, -80], [27, -77], [39, -73], [51, -66], [60, -57], [68, -46], [73, -34], [78, -22],
                 [78, -15], [73, -10]]
      - {type: polygon, name: vein, points: [[3.5, -1.3], [70.5, 0], [3.5, 1.3], [0, 0]], angle: $(20 + i * 40),
         fill: "#dcf5a860", repeat: 9}
  - type: group
    name: flower
    motion: none
    repeat: {each: [[168, 150], [1128, 545]], index: n}
    position: $item
    angle: $(8 + n * 22)
    shadow: {fill: "#03182060", blur: 8}
    objects:
      # Three rings of eight, each smaller and paler than the last.
      - {type: polygon, name: petal, repeat: 24, angle: $(i * 45 + floor(i / 8) * 22), scale: $(1 - floor(i / 8) * 0.23),
         points: [[0, 0], [21.6, -9], [33.8, -10.4], [44.1, -7.3], [52, 0], [44.1, 7.3], [33.8, 10.4], [21.6, 9]],
         fill: {gradient: "$(petals[floor(i / 8)])", angle: 0}}
      - {type: ball, radius: 8, fill: {radial: ["#ffe47a", "#f5a623"]}}

golden: {frames: [0, 400, 800], scale: 0.4}
expect:
  - {value: koi.count, between: [6, 6]}
  - {value: koi.position.x, between: [60, 1220]}
  - {value: koi.position.y, between: [50, 670]}
