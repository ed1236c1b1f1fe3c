# A footbag kept in the air by three shoes, one kick on every other beat. The clip loops.
size: [1280, 720]
fps: 60
bpm: 160
duration: 16b
background:
  gradient: ["#2b2a5e", [0.42, "#8f4f8b"], [0.68, "#f0866e"], [0.84, "#ffc984"], "#ffc984"]

vars:
  scenery: &scenery {motion: none}
  shoe: &shoe
    type: polygon
    motion: none
    stroke: "#241a3a"
    stroke_width: 4
    points: [[0, 0]]

objects:
  - {<<: *scenery, type: ball, name: sun, position: [930, 520], radius: 150}
  - type: ball
    name: sack
    radius: 44
    fill: "#ef4b4b"
    pattern: panels
    pattern_fill: ["#ffe9c2", "#2fb5a8"]
    shade: 0.6
    stroke: "#241a3a"
    stroke_width: 4
    stretch: 0.22
    squash: 0.45
    recover: 0.14
    juggle:
      spots: [[340, 500], [640, 500], [940, 500]]
      order: [0, 1, 1, 2, 0, 2, 2, 1]
      interval: 2b
      height: 350
