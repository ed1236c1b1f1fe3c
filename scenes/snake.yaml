# A snake on the forest floor. The leaves are chains too: `widths` gives them their shape. The clip loops.
size: [1280, 720]
fps: 60
duration: 16
warmup: 16
seed: 16
background: {radial: ["#3d4a2c", [0.6, "#263520"], "#121d16"], radius: 0.65}

vars:
  fallen: &fallen {type: chain, skin: line, segments: 16, spacing: 5, widths: [1, 3, 25, 32, 27, 15, 0],
                   fill: {gradient: ["#6b6a30", [0.5, "#5c5c2a"], [0.5, "#4b4c24"], "#434622"]},
                   shadow: "#00000030", shadow_offset: [2, 3], opacity: 0.7}
  dark_leaf: &dark_leaf {type: chain, skin: line, segments: 40, widths: [4, 40, 76, 88, 78, 48, 0],
                         fill: {gradient: ["#2c7a4b", [0.5, "#226a44"], [0.5, "#185538"], "#134730"]},
                         shadow: "#00000050", shadow_offset: [12, 18]}
  leaf: &leaf {<<: *dark_leaf, widths: [4, 30, 58, 68, 60, 36, 0],
               fill: {gradient: ["#74bd5a", [0.5, "#55a650"], [0.5, "#3d8e48"], "#2f7a42"]}}

objects:
  - {<<: *fallen, position: [380, 130], angle: 30}
  - {<<: *fallen, position: [470, 190], angle: 160}
  - {<<: *fallen, position: [820, 90], angle: -50}
  - {<<: *fallen, position: [960, 330], angle: 100}
  - {<<: *fallen, position: [640, 420], angle: -20}
  - {<<: *fallen, position: [330, 440], angle: -110}
  - {<<: *fallen, position: [560, 640], angle: 200}
  - {<<: *fallen, position: [790, 590], angle: 60}
  - {<<: *fallen, position: [1150, 240], angle: 15}
  - {<<: *fallen, position: [130, 360], angle: 140}

  - type: chain
    name: snake
    skin: snake
    segments: 72
    spacing: 14
    sway: 3.5
    fills: "#f0a030"
    pattern_fill: ["#5a2318", "#fff0c8"]
    shade: 1
    shadow: "#00000058"
    position: {wander: {area: [[110, 70], [1170, 650]], speed: 230, period: 16}}

  - {<<: *dark_leaf, position: [-30, -30], angle: 192, spacing: 8.5}
  - {<<: *dark_leaf, position: [-30, -30], angle: 225, spacing: 8}
  - {<<: *dark_leaf, position: [-30, -30], angle: 258, spacing: 8}
  - {<<: *leaf, position: [-30, -30], angle: 208, spacing: 7}
  - {<<: *leaf, position: [-30, -30], angle: 242, spacing: 6.5}
  - {<<: *dark_leaf, position: [1310, 750], angle: 370, spacing: 9}
  - {<<: *dark_leaf, position: [1310, 750], angle: 402, spacing: 8}
  - {<<: *dark_leaf, position: [1310, 750], angle: 438, spacing: 8.5}
  - {<<: *leaf, position: [1310, 750], angle: 385, spacing: 7.5}
  - {<<: *leaf, position: [1310, 750], angle: 421, spacing: 7}
  - {<<: *leaf, position: [-20, 760], angle: 155, spacing: 5.5}
  - {<<: *leaf, position: [-20, 760], angle: 118, spacing: 5}
  - {<<: *dark_leaf, position: [1310, -40], angle: 330, spacing: 6}
  - {<<: *dark_leaf, position: [1310, -40], angle: 295, spacing: 5.5}

golden: {frames: [0, 320, 640], scale: 0.25}
expect:
  - {value: snake.position.x, between: [110, 1170]}
  - {value: snake.position.y, between: [70, 650]}
