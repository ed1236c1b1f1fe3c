# A footbag kept in the air by three sneakers, with a kick on every other beat. The clip loops.
size: [1280, 720]
fps: 60
bpm: 150
duration: 12b
background: {gradient: ["#262456", [0.36, "#7d4688"], [0.62, "#ee8068"], [0.8, "#ffcb85"], "#ffcb85"]}

vars:
  cream: "#fff1d6"
  inked: &inked {stroke: "#221838", stroke_width: 4}
  # Each has its heel at x, faces right (1) or left (-1), and kicks on the beats a and b.
  shoes: [{x: 210, way: 1, a: 0, b: 6, fill: "#ffb627"}, {x: 530, way: 1, a: 2, b: 10, fill: "#3ec6b6"},
          {x: 1090, way: -1, a: 4, b: 8, fill: "#7b8cff"}]
  upper: [[-8, -14], [-11, -32], [-12, -52], [-10, -71], [-6, -92], [7, -87], [20, -86], [34, -90], [48, -98], [58, -104],
          [69, -86], [84, -72], [106, -60], [132, -52], [152, -47], [167, -40], [176, -28], [180, -14]]
  laces: [[58, -88], [65, -92], [58, -68], [73, -78], [79, -76], [76, -58], [91, -66], [98, -63], [96, -50], [112, -57],
          [113, -52], [90, -42], [92, -60], [69, -50], [73, -71], [50, -58]]
  cap: [[128, -14], [127, -25], [128, -34], [131, -43], [136, -51], [154, -46], [168, -39], [176, -28], [180, -14]]
  sole: [[-11, -18], [183, -18], [184, -8], [179, -2], [170, 0], [2, 0], [-7, -2], [-11, -8], [-11, -18]]

objects:
  - {type: ball, name: glow, motion: none, position: [800, 470], radius: 330, fill: {radial: ["#ffe2a0b0", "#ffe2a000"]}}
  - {type: ball, name: sun, motion: none, position: [800, 470], radius: 105, fill: "#fff0c2"}
  - {type: polygon, name: far_hills, motion: none, fill: {gradient: ["#c96a78", "#e58a78"]}, points: [[0, 496], [32, 494],
     [64, 495], [96, 496], [128, 498], [160, 499], [192, 498], [224, 496], [256, 493], [288, 490], [320, 488], [352, 488],
     [384, 490], [416, 496], [448, 505], [480, 516], [512, 526], [544, 536], [576, 543], [608, 547], [640, 547], [672, 544],
     [704, 538], [736, 531], [768, 524], [800, 518], [832, 514], [864, 512], [896, 511], [928, 511], [960, 511], [992, 510],
     [1024, 506], [1056, 501], [1088, 495], [1120, 488], [1152, 482], [1184, 478], [1216, 477], [1248, 480], [1280, 486],
     [1280, 720], [0, 720]]}
  - {type: polygon, name: near_hills, motion: none, fill: "#8a4a7c", points: [[0, 569], [40, 571], [80, 575], [120, 580],
     [160, 584], [200, 588], [240, 591], [280, 592], [320, 590], [360, 585], [400, 579], [440, 572], [480, 565], [520, 558],
     [560, 554], [600, 551], [640, 550], [680, 551], [720, 552], [760, 553], [800, 553], [840, 552], [880, 551], [920, 550],
     [960, 549], [1000, 550], [1040, 552], [1080, 557], [1120, 563], [1160, 570], [1200, 577], [1240, 584], [1280, 589],
     [1280, 720], [0, 720]]}
  - {type: box, name: ground, motion: none, position: [640, 670], size: [1280, 100], fill: {gradient: ["#4a3166", "#2c2150"]}}
  - {type: rod, motion: none, from: [$(s.x), 644], to: [$(s.x + 175 * s.way), 644], radius: 7, fill: "#1a123066",
     repeat: &each_shoe {each: $shoes, as: s}}
  # A sneaker winds up, meets the sack on the beat, follows through and drops back.
  - type: group
    name: shoe
    motion: none
    repeat: *each_shoe
    position: {repeat: loop, keys: [
      {time: $(s.a - 0.9)b, value: &rest [$(s.x), 640]}, {time: $(s.a - 0.3)b, value: &back [$(s.x - 14 * s.way), 618], ease: in_out},
      {time: $(s.a)b, value: &meet [$(s.x), 606]}, {time: $(s.a + 0.3)b, value: &top [$(s.x + 6 * s.way), 584], ease: out},
      {time: $(s.a + 1)b, value: *rest, ease: bounce}, {time: $(s.b - 0.9)b, value: *rest},
      {time: $(s.b - 0.3)b, value: *back, ease: in_out}, {time: $(s.b)b, value: *meet}, {time: $(s.b + 0.3)b, value: *top, ease: out},
      {time: $(s.b + 1)b, value: *rest, ease: bounce}, {time: $(s.a + 11.1)b, value: *rest}]}
    angle: {repeat: loop, keys: [
      {time: $(s.a - 0.9)b, value: 0}, {time: $(s.a - 0.3)b, value: $(7 * s.way), ease: in_out},
      {time: $(s.a)b, value: $(-24 * s.way), ease: in}, {time: $(s.a + 0.3)b, value: $(-42 * s.way), ease: out},
      {time: $(s.a + 1)b, value: 0, ease: in_out}, {time: $(s.b - 0.9)b, value: 0},
      {time: $(s.b - 0.3)b, value: $(7 * s.way), ease: in_out}, {time: $(s.b)b, value: $(-24 * s.way), ease: in},
      {time: $(s.b + 0.3)b, value: $(-42 * s.way), ease: out}, {time: $(s.b + 1)b, value: 0, ease: in_out},
      {time: $(s.a + 11.1)b, value: 0}]}
    objects:
      - {<<: *inked, type: polygon, points: "$(upper * [s.way, 1])", fill: $(s.fill)}
      - {type: polygon, points: "$(laces * [s.way, 1])", fill: $cream}
      - {<<: *inked, type: polygon, points: "$(item * [s.way, 1])", fill: $cream, repeat: {each: [$cap, $sole]}}
  - {<<: *inked, type: ball, name: sack, radius: 46, fill: "#ef4b4b", pattern: panels, pattern_fill: [$cream, "#2fb5a8"],
     shade: 0.55, stretch: 0.2, squash: 0.36, recover: 0.13,
     juggle: {spots: [[330, 455], [650, 455], [970, 455]], order: [0, 1, 2, 0, 2, 1], interval: 2b, height: 340}}

# Each kick is a hit.
rules:
  - {when: {hit: sack}, do: [{sound: thud, notes: [G4, E4, C4, G4, C4, E4]}, {sound: splash, notes: C6, volume: 0.12}]}

golden: {frames: [0, 14, 120], scale: 0.25}
expect:
  - {value: sack.position.x, time: 4b, between: [969.9, 970.1]}
  - {value: sack.position.y, between: [114.9, 455.1]}
