# Gusts strip a tree, fly a streamer, and blow a beach ball into a stack of crates.
size: [1280, 720]
duration: 7
background: {gradient: ["#6db4ea", [0.7, "#dff1fb"], "#dff1fb"]}
world: {bounds: none}

vars:
  gold: &gold "#f7b32b"
  rust: &rust "#e8772e"
  red: &red "#d1462f"
  scenery: &scenery {type: ball, motion: none}
  cloud: &cloud {type: rod, motion: none, fill: white, velocity: [36, 0]}
  crate: &crate {type: box, motion: dynamic, size: [64, 64], corner_radius: 4, density: 0.5, stroke: "#6b4226", stroke_width: 3,
                 fill: {gradient: ["#e3b072", "#c58a4b"], angle: 60}}
  leaf: &leaf
    type: polygon
    motion: dynamic
    density: 0.3
    angular_velocity: 260
    points: [[-20, 0], [-12, -6], [-2, -8], [9, -6], [22, 0], [9, 6], [-2, 8], [-12, 6]]

objects:
  - {<<: *cloud, from: [480, 130], to: [660, 130], radius: 24}
  - {<<: *cloud, from: [540, 104], to: [600, 104], radius: 34}
  - {<<: *cloud, from: [860, 220], to: [980, 220], radius: 17}
  - {<<: *cloud, from: [900, 202], to: [935, 202], radius: 24}
  - type: polygon
    motion: none
    fill: "#a5cfa6"
    points: [[0, 575], [40, 578], [80, 581], [120, 586], [160, 590], [200, 594], [240, 597], [280, 598], [320, 596],
             [360, 591], [400, 583], [440, 573], [480, 563], [520, 552], [560, 542], [600, 535], [640, 529],
             [680, 527], [720, 526], [760, 528], [800, 531], [840, 534], [880, 537], [920, 539], [960, 540],
             [1000, 541], [1040, 542], [1080, 543], [1120, 546], [1160, 550], [1200, 557], [1240, 565], [1280, 574],
             [1280, 720], [0, 720]]

  - {type: polygon, name: trunk, motion: none, fill: "#6b4a36", points: [[170, 645], [196, 600], [208, 480], [226, 360], [262, 360], [244, 480], [242, 600], [266, 645]]}
  - {<<: *scenery, position: [160, 340], radius: 84, fill: *red}
  - {<<: *scenery, position: [325, 335], radius: 86, fill: *red}
  - {<<: *scenery, position: [245, 320], radius: 104, fill: *rust}
  - {<<: *scenery, position: [215, 232], radius: 78, fill: *rust}
  - {<<: *scenery, position: [285, 235], radius: 62, fill: *gold}

  - {type: rod, name: pole, motion: none, from: [640, 645], to: [640, 300], radius: 4, fill: "#55607a"}
  - {type: chain, name: streamer, position: [644, 306], angle: 200, segments: 24, spacing: 8, drift: true, skin: line, widths: [20, 14, 2], fill: "#e63972"}

  - {type: box, name: ground, position: [2000, 690], size: [6000, 100], friction: 0.7, fill: {gradient: ["#6cb25a", "#3f8a48"]}}
  - {<<: *crate, position: [960, 608]}
  - {<<: *crate, position: [960, 544]}
  - {<<: *crate, name: top_crate, position: [960, 480]}
  - {type: ball, name: beach_ball, position: [-80, 380], velocity: [200, 0], start: 1, radius: 52, density: 0.4, bounce: 0.85,
     fill: white, pattern: beach, shade: 0.4, squash: 0.3}
  - {<<: *leaf, position: [250, 330], angle: 20, start: 0, fill: *gold}
  - {<<: *leaf, position: [310, 260], angle: 100, start: 0.4, fill: *rust}
  - {<<: *leaf, position: [200, 250], angle: 60, start: 0.9, fill: *red}
  - {<<: *leaf, position: [330, 340], angle: 150, start: 1.4, fill: *gold}
  - {<<: *leaf, position: [260, 220], angle: 10, start: 1.9, fill: *red}
  - {<<: *leaf, position: [290, 300], angle: 80, start: 2.4, fill: *rust}
  - {<<: *leaf, position: [230, 300], angle: 130, start: 2.9, fill: *gold}
  - {<<: *leaf, position: [320, 280], angle: 40, start: 3.4, fill: *red}
  - {<<: *leaf, position: [270, 350], angle: 170, start: 3.9, fill: *rust}
  - {<<: *leaf, position: [300, 240], angle: 70, start: 4.4, fill: *gold}
  - {<<: *leaf, position: [240, 270], angle: 110, start: 4.9, fill: *red}
  - {type: ball, name: specks, count: 90, rate: 14, area: [[150, 200], [360, 380]], radius: {min: 2.5, max: 5}, bounce: 0, spray: 60,
     palette: [*gold, *rust, *red]}

  - {type: disturbance, name: wind, acceleration: [150, 0], gust: 0.9, affects: [beach_ball]}
  # What is thin is carried by the air: strong drag, and the gusts to match.
  - type: disturbance
    name: gusts
    acceleration: [1500, -200]
    gust: 0.8
    gust_time: 0.6
    drag: 5
    affects: &thin [streamer, specks, polygon3, polygon4, polygon5, polygon6, polygon7, polygon8, polygon9, polygon10, polygon11, polygon12, polygon13]
  - {type: disturbance, name: eddies, acceleration: [0, -420], gust: 3, gust_time: 0.22, affects: *thin}

golden: {frames: [45, 110], scale: 0.25}
expect:
  - {value: top_crate.position.y, time: 1, between: [479.5, 480.5]}
  - {value: top_crate.position.y, time: 6, at_least: 590}
