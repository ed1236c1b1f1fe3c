# Corks bob, planks right themselves and stones sink, each by its density alone.
size: [1280, 720]
duration: 9
background: {gradient: ["#ffe9c7", [0.45, "#fff8ec"], "#cfe9ee"]}

vars:
  outline: &outline {stroke: "#4a3428", stroke_width: 3}
  cork: &cork {<<: *outline, type: box, motion: dynamic, size: [54, 34], corner_radius: 9, density: 0.35,
               fill: {gradient: ["#f0c48a", "#d39a5b"]}}
  plank: &plank {<<: *outline, type: box, motion: dynamic, corner_radius: 4, density: 0.5,
                 fill: {gradient: ["#c9824a", "#a5622f"]}}
  stone: &stone {type: polygon, motion: dynamic, density: 2.6, friction: 0.8, stroke: "#333a48", stroke_width: 3,
                 fill: {gradient: ["#a3abba", "#6d7688"], angle: 70}}

objects:
  - type: polygon
    name: sand
    friction: 0.8
    fill: {gradient: ["#f2d49b", "#d9ae6a"]}
    points: [[0, 630], [90, 640], [200, 660], [320, 676], [450, 682], [590, 676], [720, 664], [840, 660], [960, 666],
             [1080, 662], [1190, 644], [1280, 622], [1280, 720], [0, 720]]
  - {<<: *plank, name: plank, position: [330, 120], size: [250, 28], angle: 58}
  - {<<: *plank, name: raft, position: [930, 330], size: [280, 34], density: 0.35}
  - {<<: *cork, name: cork, position: [130, 60], angle: 30, start: 0.6}
  - {<<: *cork, position: [690, 600], angle: 70, start: 1}
  - {<<: *cork, position: [1180, -40], angle: 100, angular_velocity: 200, start: 3.4}
  - {<<: *stone, name: stone, position: [600, -60], start: 1.6, angular_velocity: 90,
     points: [[-46, 4], [-34, -26], [2, -38], [38, -22], [48, 10], [24, 34], [-22, 32]]}
  - {<<: *stone, position: [1030, -50], start: 2.8, angle: 20,
     points: [[-34, 0], [-20, -24], [14, -28], [36, -4], [24, 24], [-16, 26]]}
  - {<<: *outline, type: ball, name: buoy, position: [650, -60], start: 4.4, radius: 42, density: 0.4, bounce: 0.3,
     angular_velocity: 140, fill: "#f0504a", pattern: stripe, shade: 0.4}
  - {type: disturbance, name: water, area: [[0, 340], [1280, 720]], water: {density: 1, drag: 7},
     fill: {gradient: ["#2fb8d878", "#1580c088"]}}

golden: {frames: [24, 80, last], scale: 0.25}
expect:
  - {value: plank.position.y, time: 8.5, between: [334, 346]}
  - {value: cork.position.y, time: 8.5, between: [322, 340]}
  - {value: stone.position.y, time: 8.5, at_least: 620}
