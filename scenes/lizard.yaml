# A gecko chases a fly over the sand. Each foot stays where it is planted. The clip loops.
size: [1280, 720]
fps: 60
duration: 16
warmup: 16
seed: 4
background: {radial: ["#fae3b4", [0.6, "#f0c58c"], "#d9985f"], center: [0.45, 0.4], radius: 0.72}

vars:
  stone: &stone {type: chain, skin: line, segments: 5,
                 fill: {radial: ["#d3a584", "#96674f"], center: [0.4, 0.3], radius: 0.7},
                 shadow: "#6b35183c", shadow_offset: [5, 7]}
  blade: &blade {type: chain, skin: line, segments: 24, widths: [16, 32, 32, 21, 0],
                 fill: {gradient: ["#8fbf9a", [0.5, "#6fa88a"], [0.5, "#548f7b"], "#447c70"]},
                 shadow: "#6b351838", shadow_offset: [6, 9]}

objects:
  - {<<: *stone, position: [120, 110], angle: 20, spacing: 9, widths: [72, 84, 67]}
  - {<<: *stone, position: [200, 60], angle: 100, spacing: 4, widths: [38, 44, 35]}
  - {<<: *stone, position: [60, 205], angle: -50, spacing: 3, widths: [29, 34, 27]}
  - {<<: *stone, position: [215, 140], angle: 0, spacing: 2, widths: [17, 20, 16]}
  - {<<: *stone, position: [1170, 620], angle: -30, spacing: 11, widths: [86, 100, 80]}
  - {<<: *stone, position: [1060, 670], angle: 40, spacing: 4, widths: [40, 46, 37]}
  - {<<: *stone, position: [1225, 505], angle: 80, spacing: 4, widths: [34, 40, 32]}
  - {<<: *stone, position: [1075, 600], angle: 10, spacing: 2, widths: [17, 20, 16]}
  - {<<: *stone, position: [1160, 80], angle: 60, spacing: 4, widths: [36, 42, 34]}
  - {<<: *stone, position: [1205, 125], angle: -10, spacing: 2, widths: [19, 22, 18]}
  - {<<: *stone, position: [300, 670], angle: -10, spacing: 3, widths: [26, 30, 24]}
  - {<<: *stone, position: [255, 650], angle: 50, spacing: 1.5, widths: [14, 16, 13]}

  - type: chain
    name: gecko
    skin: lizard
    segments: 22
    spacing: 22.1231  # which makes a whole number of strides in a round, for the loop
    pattern_fill: ["#12595f", "#ffb340"]
    shade: 0.9
    shadow: "#6b351844"
    shadow_offset: [7, 10]
    position: {follow: fly, lag: 0.55}

  - {<<: *blade, position: [60, 660], angle: 200, spacing: 5.5}
  - {<<: *blade, position: [60, 660], angle: 155, spacing: 6.5}
  - {<<: *blade, position: [60, 660], angle: 108, spacing: 6}
  - {<<: *blade, position: [60, 660], angle: 60, spacing: 5.5}
  - {<<: *blade, position: [60, 660], angle: 350, spacing: 5}
  - {<<: *blade, position: [60, 660], angle: 280, spacing: 5}
  - {<<: *blade, position: [60, 660], angle: 175, spacing: 4}
  - {<<: *blade, position: [60, 660], angle: 130, spacing: 4.4}
  - {<<: *blade, position: [60, 660], angle: 80, spacing: 4}
  - {<<: *blade, position: [60, 660], angle: 20, spacing: 3.6}
  - {<<: *blade, position: [60, 660], angle: 240, spacing: 3.6}

  - {type: ball, motion: none, radius: 4, fill: "#6b351838", position: {follow: fly, offset: [16, 24]}}
  - {type: ball, motion: none, radius: 26, fill: {radial: ["#fffbe0", "#fff3b000"]}, position: {follow: fly}}
  - type: ball
    name: fly
    motion: none
    radius: 5
    fill: "#ff7a30"
    position: {wander: {area: [[180, 70], [1130, 640]], speed: 190, period: 16}}

golden: {frames: [0, 320, 640], scale: 0.25}
expect:
  - {value: gecko.position.x, between: [180, 1130]}
  - {value: gecko.position.y, between: [70, 640]}
