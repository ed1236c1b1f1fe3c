# Koi under lily pads, above a shoal of minnows. The warm-up lets them settle into their rounds, so the clip loops.
size: [1280, 720]
fps: 60
duration: 20
warmup: 20
seed: 6
background: {radial: ["#23807f", [0.55, "#14565f"], "#0a2c3c"], center: [0.45, 0.42], radius: 0.68}

vars:
  weed: &weed {type: ball, motion: none, fill: {radial: ["#06282c80", [0.5, "#06282c48"], "#06282c00"]}}
  sunlight: &sunlight {type: ball, motion: none, fill: {radial: ["#9ff0d030", [0.5, "#9ff0d016"], "#9ff0d000"]}}
  stone: &stone {type: chain, skin: line, segments: 5, spacing: 5, fill: {gradient: ["#2b6b6d", "#164850"]},
                 shadow: {fill: "#04202a50", offset: [3, 5], blur: 5}, opacity: 0.75}
  ripple: &ripple {type: ball, motion: none, fill: none, stroke: "#d8fff570", stroke_width: 2}
  spreading: &spreading {keys: [{time: 0, value: 0}, {time: 5, value: 170, ease: out}], repeat: loop}
  spreading_after: &spreading_after {keys: [{time: 0, value: 0}, {time: 5, value: 115, ease: out}], repeat: loop}
  spreading_later: &spreading_later {keys: [{time: 2, value: 0}, {time: 7, value: 140, ease: out}], repeat: loop}
  fading: &fading {keys: [{time: 0, value: 0}, {time: 0.1, value: 1}, {time: 5, value: 0, ease: out}], repeat: loop}
  fading_later: &fading_later
    {keys: [{time: 2, value: 0}, {time: 2.1, value: 1}, {time: 7, value: 0, ease: out}], repeat: loop}
  large: &large
    type: polygon
    motion: none
    fill: {radial: ["#8cc663", [0.7, "#58a34e"], "#3f8a48"]}
    stroke: "#a5d678"
    shadow: {fill: "#03182058", offset: [20, 30], blur: 14}
    points:
      [[8.2, 0], [73.1, 10.3], [78.1, 15.2], [80, 22.9], [75.2, 35.2], [68, 46.2], [59.1, 55.8], [49.2, 64],
       [38.6, 71.2], [27.1, 77.2], [14.7, 81.5], [1.6, 83.2], [-11.5, 82.1], [-24.2, 78.5], [-35.9, 72.8],
       [-46.7, 65.9], [-56.8, 57.9], [-65.9, 48.7], [-73.6, 38], [-79.1, 26], [-81.8, 13.1], [-82, 0], [-80.1, -12.8],
       [-76.7, -25.3], [-72.1, -37.3], [-66, -48.7], [-58.1, -59.2], [-48.1, -67.9], [-36.6, -74.3], [-24.1, -78.3],
       [-11.3, -80.3], [1.6, -80.8], [14.4, -79.9], [27.2, -77.5], [39.5, -73], [50.7, -66], [60.2, -56.8],
       [67.6, -46], [73.3, -34.4], [77.7, -22.3], [78.1, -15.2], [73.1, -10.3]]
  small: &small
    <<: *large
    fill: {radial: ["#a9d46d", [0.7, "#74b455"], "#559c4b"]}
    points:
      [[5, 0], [44.6, 6.3], [47.6, 9.3], [48.8, 14], [44.3, 24.2], [37.4, 32.7], [29.1, 39.8], [19.8, 45.5],
       [9.6, 49.5], [-1.5, 50.7], [-12.4, 48.7], [-22.4, 44.1], [-31.4, 38], [-39.4, 30.6], [-45.8, 21.6],
       [-49.4, 11.1], [-50, 0], [-48.1, -10.8], [-44.7, -21.1], [-39.6, -30.8], [-32.3, -39.1], [-22.9, -45.1],
       [-12.3, -48.2], [-1.5, -49.2], [9.4, -48.7], [20.1, -46.2], [29.9, -41], [37.9, -33.2], [43.5, -23.7],
       [47.4, -13.6], [47.6, -9.3], [44.6, -6.3]]
  large_veins: &large_veins
    type: polygon
    motion: none
    fill: "#dcf5a860"
    points:
      [[3.7, 0], [66.3, 24.1], [2.8, 2.4], [35.3, 61.1], [0.6, 3.6], [-12.2, 69.4], [-1.8, 3.2], [-54, 45.3],
       [-3.5, 1.3], [-70.5, 0], [-3.5, -1.3], [-54, -45.3], [-1.8, -3.2], [-12.2, -69.4], [0.6, -3.6], [35.3, -61.1],
       [2.8, -2.4], [66.3, -24.1]]
  small_veins: &small_veins
    <<: *large_veins
    points:
      [[2.2, 0], [40.4, 14.7], [1.7, 1.4], [21.5, 37.2], [0.4, 2.2], [-7.5, 42.3], [-1.1, 1.9], [-32.9, 27.6],
       [-2.1, 0.8], [-43, 0], [-2.1, -0.8], [-32.9, -27.6], [-1.1, -1.9], [-7.5, -42.3], [0.4, -2.2], [21.5, -37.2],
       [1.7, -1.4], [40.4, -14.7]]
  outer_petals: &outer_petals
    type: polygon
    motion: none
    fill: {radial: ["#b83e74", [0.55, "#ee82ab"], "#ffc4d8"]}
    points:
      [[21.6, -9], [33.8, -10.4], [44.1, -7.3], [52, 0], [44.1, 7.3], [33.8, 10.4], [21.6, 9], [31.2, 16.5],
       [36.4, 26], [36.8, 36.8], [26, 36.4], [16.5, 31.2], [9, 21.6], [10.4, 33.8], [7.3, 44.1], [0, 52],
       [-7.3, 44.1], [-10.4, 33.8], [-9, 21.6], [-16.5, 31.2], [-26, 36.4], [-36.8, 36.8], [-36.4, 26], [-31.2, 16.5],
       [-21.6, 9], [-33.8, 10.4], [-44.1, 7.3], [-52, 0], [-44.1, -7.3], [-33.8, -10.4], [-21.6, -9], [-31.2, -16.5],
       [-36.4, -26], [-36.8, -36.8], [-26, -36.4], [-16.5, -31.2], [-9, -21.6], [-10.4, -33.8], [-7.3, -44.1],
       [0, -52], [7.3, -44.1], [10.4, -33.8], [9, -21.6], [16.5, -31.2], [26, -36.4], [36.8, -36.8], [36.4, -26],
       [31.2, -16.5]]
  middle_petals: &middle_petals
    <<: *outer_petals
    fill: {radial: ["#d9598c", [0.55, "#fbb0cb"], "#ffe6ef"]}
    points:
      [[17, -7.1], [26.6, -8.2], [34.8, -5.8], [41, 0], [34.8, 5.8], [26.6, 8.2], [17, 7.1], [24.6, 13], [28.7, 20.5],
       [29, 29], [20.5, 28.7], [13, 24.6], [7.1, 17], [8.2, 26.6], [5.8, 34.8], [0, 41], [-5.8, 34.8], [-8.2, 26.6],
       [-7.1, 17], [-13, 24.6], [-20.5, 28.7], [-29, 29], [-28.7, 20.5], [-24.6, 13], [-17, 7.1], [-26.6, 8.2],
       [-34.8, 5.8], [-41, 0], [-34.8, -5.8], [-26.6, -8.2], [-17, -7.1], [-24.6, -13], [-28.7, -20.5], [-29, -29],
       [-20.5, -28.7], [-13, -24.6], [-7.1, -17], [-8.2, -26.6], [-5.8, -34.8], [0, -41], [5.8, -34.8], [8.2, -26.6],
       [7.1, -17], [13, -24.6], [20.5, -28.7], [29, -29], [28.7, -20.5], [24.6, -13]]
  inner_petals: &inner_petals
    <<: *outer_petals
    fill: {radial: ["#f590b4", [0.6, "#ffe0ea"], "#ffffff"]}
    points:
      [[11.2, -4.6], [17.5, -5.4], [22.9, -3.8], [27, 0], [22.9, 3.8], [17.5, 5.4], [11.2, 4.6], [16.2, 8.6],
       [18.9, 13.5], [19.1, 19.1], [13.5, 18.9], [8.6, 16.2], [4.6, 11.2], [5.4, 17.5], [3.8, 22.9], [0, 27],
       [-3.8, 22.9], [-5.4, 17.5], [-4.6, 11.2], [-8.6, 16.2], [-13.5, 18.9], [-19.1, 19.1], [-18.9, 13.5],
       [-16.2, 8.6], [-11.2, 4.6], [-17.5, 5.4], [-22.9, 3.8], [-27, 0], [-22.9, -3.8], [-17.5, -5.4], [-11.2, -4.6],
       [-16.2, -8.6], [-18.9, -13.5], [-19.1, -19.1], [-13.5, -18.9], [-8.6, -16.2], [-4.6, -11.2], [-5.4, -17.5],
       [-3.8, -22.9], [0, -27], [3.8, -22.9], [5.4, -17.5], [4.6, -11.2], [8.6, -16.2], [13.5, -18.9], [19.1, -19.1],
       [18.9, -13.5], [16.2, -8.6]]
  heart: &heart {type: ball, motion: none, radius: 8, fill: {radial: ["#ffe47a", "#f5a623"]}}

objects:
  # The bottom.
  - {<<: *weed, position: [120, 150], radius: 300}
  - {<<: *weed, position: [1180, 600], radius: 340}
  - {<<: *weed, position: [520, 720], radius: 220}
  - {<<: *sunlight, radius: 320, position: {circle: {center: [520, 280], radius: 90, period: 20}}}
  - {<<: *sunlight, radius: 240, position: {circle: {center: [880, 380], radius: 110, period: -20}}}
  - {<<: *stone, position: [345, 660], angle: 20, spacing: 8, widths: [52, 60, 50]}
  - {<<: *stone, position: [405, 690], angle: -40, widths: [30, 36, 32]}
  - {<<: *stone, position: [275, 610], angle: 70, spacing: 3, widths: [22, 26, 22]}
  - {<<: *stone, position: [420, 640], angle: 150, spacing: 2, widths: [16, 18, 16]}
  - {<<: *stone, position: [930, 60], angle: -15, spacing: 7, widths: [44, 54, 48]}
  - {<<: *stone, position: [985, 105], angle: 50, spacing: 4, widths: [26, 30, 26]}
  - {<<: *stone, position: [850, 40], angle: 110, spacing: 3, widths: [20, 24, 20]}

  - type: chain
    name: minnows
    skin: fish
    count: 22
    spread: 110
    spacing: 2.8
    fill: "#7fcfc0"
    pattern: none
    opacity: 0.5
    position: {wander: {area: [[60, 40], [1220, 680]], speed: 95, period: 20}}
  - type: chain
    name: koi
    skin: fish
    count: 6
    spacing: 16
    shadow: {fill: "#03182060", offset: [14, 21], blur: 9}
    position: {wander: {area: [[60, 50], [1220, 670]], speed: 100, period: 20}}

  # The surface: ripples, then lily pads and their flowers.
  - {<<: *ripple, position: [430, 520], radius: *spreading, opacity: *fading}
  - {<<: *ripple, position: [430, 520], radius: *spreading_after, opacity: *fading}
  - {<<: *ripple, position: [900, 190], radius: *spreading_later, opacity: *fading_later}
  - {<<: *large, position: [95, 95], angle: 20}
  - {<<: *large_veins, position: [95, 95], angle: 20}
  - {<<: *small, position: [215, 48], angle: 150}
  - {<<: *small_veins, position: [215, 48], angle: 150}
  - {<<: *small, position: [52, 232], angle: -70}
  - {<<: *small_veins, position: [52, 232], angle: -70}
  - {<<: *large, position: [1248, 478], angle: 110}
  - {<<: *large_veins, position: [1248, 478], angle: 110}
  - {<<: *large, position: [1175, 620], angle: 200}
  - {<<: *large_veins, position: [1175, 620], angle: 200}
  - {<<: *small, position: [1040, 680], angle: -40}
  - {<<: *small_veins, position: [1040, 680], angle: -40}
  - {<<: *small, position: [1130, 70], angle: 120}
  - {<<: *small_veins, position: [1130, 70], angle: 120}
  - {<<: *small, position: [170, 668], angle: -30}
  - {<<: *small_veins, position: [170, 668], angle: -30}
  - {<<: *outer_petals, position: [168, 150], angle: 8, shadow: {fill: "#03182060", blur: 8}}
  - {<<: *middle_petals, position: [168, 150], angle: 30}
  - {<<: *inner_petals, position: [168, 150], angle: 8}
  - {<<: *heart, position: [168, 150]}
  - {<<: *outer_petals, position: [1128, 545], angle: 30, shadow: {fill: "#03182060", blur: 8}}
  - {<<: *middle_petals, position: [1128, 545], angle: 52}
  - {<<: *inner_petals, position: [1128, 545], angle: 30}
  - {<<: *heart, position: [1128, 545]}

golden: {frames: [0, 400, 800], scale: 0.4}
expect:
  - {value: koi.count, between: [6, 6]}
  - {value: koi.position.x, between: [60, 1220]}
  - {value: koi.position.y, between: [50, 670]}
