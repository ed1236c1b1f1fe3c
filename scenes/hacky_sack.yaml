# A footbag kept in the air by three sneakers, with a kick on every other beat. The clip loops.
size: [1280, 720]
fps: 60
bpm: 150
duration: 12b
background:
  gradient: ["#262456", [0.36, "#7d4688"], [0.62, "#ee8068"], [0.8, "#ffcb85"], "#ffcb85"]

vars:
  cream: &cream "#fff1d6"
  scenery: &scenery {type: polygon, motion: none}
  inked: &inked {<<: *scenery, stroke: "#221838", stroke_width: 4}

  # Each sneaker winds up, meets the sack on the beat, follows through and drops back.
  left: &left
    <<: *inked
    position:
      repeat: loop
      keys: [{time: -0.9b, value: [210, 640]}, {time: -0.3b, value: [196, 618], ease: in_out},
             {time: 0b, value: [210, 606]}, {time: 0.3b, value: [216, 584], ease: out},
             {time: 1b, value: [210, 640], ease: bounce}, {time: 5.1b, value: [210, 640]}]
    angle:
      repeat: loop
      keys: [{time: -0.9b, value: 0}, {time: -0.3b, value: 7, ease: in_out}, {time: 0b, value: -24, ease: in},
             {time: 0.3b, value: -42, ease: out}, {time: 1b, value: 0, ease: in_out}, {time: 5.1b, value: 0}]
  middle: &middle
    <<: *inked
    position:
      repeat: loop
      keys: [{time: 1.1b, value: [530, 640]}, {time: 1.7b, value: [516, 618], ease: in_out},
             {time: 2b, value: [530, 606]}, {time: 2.3b, value: [536, 584], ease: out},
             {time: 3b, value: [530, 640], ease: bounce}, {time: 9.1b, value: [530, 640]},
             {time: 9.7b, value: [516, 618], ease: in_out}, {time: 10b, value: [530, 606]},
             {time: 10.3b, value: [536, 584], ease: out}, {time: 11b, value: [530, 640], ease: bounce},
             {time: 13.1b, value: [530, 640]}]
    angle:
      repeat: loop
      keys: [{time: 1.1b, value: 0}, {time: 1.7b, value: 7, ease: in_out}, {time: 2b, value: -24, ease: in},
             {time: 2.3b, value: -42, ease: out}, {time: 3b, value: 0, ease: in_out}, {time: 9.1b, value: 0},
             {time: 9.7b, value: 7, ease: in_out}, {time: 10b, value: -24, ease: in},
             {time: 10.3b, value: -42, ease: out}, {time: 11b, value: 0, ease: in_out}, {time: 13.1b, value: 0}]
  right: &right
    <<: *inked
    position:
      repeat: loop
      keys: [{time: 3.1b, value: [1090, 640]}, {time: 3.7b, value: [1104, 618], ease: in_out},
             {time: 4b, value: [1090, 606]}, {time: 4.3b, value: [1084, 584], ease: out},
             {time: 5b, value: [1090, 640], ease: bounce}, {time: 7.1b, value: [1090, 640]},
             {time: 7.7b, value: [1104, 618], ease: in_out}, {time: 8b, value: [1090, 606]},
             {time: 8.3b, value: [1084, 584], ease: out}, {time: 9b, value: [1090, 640], ease: bounce},
             {time: 15.1b, value: [1090, 640]}]
    angle:
      repeat: loop
      keys: [{time: 3.1b, value: 0}, {time: 3.7b, value: -7, ease: in_out}, {time: 4b, value: 24, ease: in},
             {time: 4.3b, value: 42, ease: out}, {time: 5b, value: 0, ease: in_out}, {time: 7.1b, value: 0},
             {time: 7.7b, value: -7, ease: in_out}, {time: 8b, value: 24, ease: in},
             {time: 8.3b, value: 42, ease: out}, {time: 9b, value: 0, ease: in_out}, {time: 15.1b, value: 0}]

  # A sneaker's parts, from its heel.
  upper: [[-8, -14], [-11, -32], [-12, -52], [-10, -71], [-6, -92], [7, -87], [20, -86], [34, -90], [48, -98], [58, -104],
    [69, -86], [84, -72], [106, -60], [132, -52], [152, -47], [167, -40], [176, -28], [180, -14]]
  laces: [[58, -88], [65, -92], [58, -68], [73, -78], [79, -76], [76, -58], [91, -66], [98, -63], [96, -50], [112, -57],
    [113, -52], [90, -42], [92, -60], [69, -50], [73, -71], [50, -58]]
  cap: [[128, -14], [127, -25], [128, -34], [131, -43], [136, -51], [154, -46], [168, -39], [176, -28], [180, -14]]
  sole: [[-11, -18], [183, -18], [184, -8], [179, -2], [170, 0], [2, 0], [-7, -2], [-11, -8], [-11, -18]]
  upper_mirrored: [[8, -14], [11, -32], [12, -52], [10, -71], [6, -92], [-7, -87], [-20, -86], [-34, -90], [-48, -98], [-58, -104],
    [-69, -86], [-84, -72], [-106, -60], [-132, -52], [-152, -47], [-167, -40], [-176, -28], [-180, -14]]
  laces_mirrored: [[-58, -88], [-65, -92], [-58, -68], [-73, -78], [-79, -76], [-76, -58], [-91, -66], [-98, -63], [-96, -50],
    [-112, -57], [-113, -52], [-90, -42], [-92, -60], [-69, -50], [-73, -71], [-50, -58]]
  cap_mirrored: [[-128, -14], [-127, -25], [-128, -34], [-131, -43], [-136, -51], [-154, -46], [-168, -39], [-176, -28],
    [-180, -14]]
  sole_mirrored: [[11, -18], [-183, -18], [-184, -8], [-179, -2], [-170, 0], [-2, 0], [7, -2], [11, -8], [11, -18]]

objects:
  - {type: ball, name: glow, motion: none, position: [800, 470], radius: 330, fill: {radial: ["#ffe2a0b0", "#ffe2a000"]}}
  - {type: ball, name: sun, motion: none, position: [800, 470], radius: 105, fill: "#fff0c2"}
  - <<: *scenery
    name: far_hills
    fill: {gradient: ["#c96a78", "#e58a78"]}
    points: [[0, 496], [32, 494], [64, 495], [96, 496], [128, 498], [160, 499], [192, 498], [224, 496], [256, 493],
             [288, 490], [320, 488], [352, 488], [384, 490], [416, 496], [448, 505], [480, 516], [512, 526],
             [544, 536], [576, 543], [608, 547], [640, 547], [672, 544], [704, 538], [736, 531], [768, 524],
             [800, 518], [832, 514], [864, 512], [896, 511], [928, 511], [960, 511], [992, 510], [1024, 506],
             [1056, 501], [1088, 495], [1120, 488], [1152, 482], [1184, 478], [1216, 477], [1248, 480], [1280, 486],
             [1280, 720], [0, 720]]
  - <<: *scenery
    name: near_hills
    fill: "#8a4a7c"
    points: [[0, 569], [40, 571], [80, 575], [120, 580], [160, 584], [200, 588], [240, 591], [280, 592], [320, 590],
             [360, 585], [400, 579], [440, 572], [480, 565], [520, 558], [560, 554], [600, 551], [640, 550],
             [680, 551], [720, 552], [760, 553], [800, 553], [840, 552], [880, 551], [920, 550], [960, 549],
             [1000, 550], [1040, 552], [1080, 557], [1120, 563], [1160, 570], [1200, 577], [1240, 584], [1280, 589],
             [1280, 720], [0, 720]]
  - {type: box, name: ground, motion: none, position: [640, 670], size: [1280, 100], fill: {gradient: ["#4a3166", "#2c2150"]}}
  - {type: rod, motion: none, from: [210, 644], to: [385, 644], radius: 7, fill: &shadow "#1a123066"}
  - {type: rod, motion: none, from: [530, 644], to: [705, 644], radius: 7, fill: *shadow}
  - {type: rod, motion: none, from: [915, 644], to: [1090, 644], radius: 7, fill: *shadow}

  - {<<: *left, name: left_shoe, points: $upper, fill: "#ffb627"}
  - {<<: *left, points: $laces, fill: *cream, stroke: none}
  - {<<: *left, points: $cap, fill: *cream}
  - {<<: *left, points: $sole, fill: *cream}
  - {<<: *middle, name: middle_shoe, points: $upper, fill: "#3ec6b6"}
  - {<<: *middle, points: $laces, fill: *cream, stroke: none}
  - {<<: *middle, points: $cap, fill: *cream}
  - {<<: *middle, points: $sole, fill: *cream}
  - {<<: *right, name: right_shoe, points: $upper_mirrored, fill: "#7b8cff"}
  - {<<: *right, points: $laces_mirrored, fill: *cream, stroke: none}
  - {<<: *right, points: $cap_mirrored, fill: *cream}
  - {<<: *right, points: $sole_mirrored, fill: *cream}

  - type: ball
    name: sack
    radius: 46
    fill: "#ef4b4b"
    pattern: panels
    pattern_fill: [*cream, "#2fb5a8"]
    shade: 0.55
    stroke: "#221838"
    stroke_width: 4
    stretch: 0.2
    squash: 0.36
    recover: 0.13
    juggle:
      spots: [[330, 455], [650, 455], [970, 455]]
      order: [0, 1, 2, 0, 2, 1]
      interval: 2b
      height: 340

golden: {frames: [0, 14, 120], scale: 0.25}
expect:
  - {value: sack.position.x, time: 4b, between: [969.9, 970.1]}
  - {value: sack.position.y, between: [114.9, 455.1]}
