# Balls pour into a pit, a paddle stirs them, and a bowling ball drops in.
size: [1280, 720]
duration: 9
background: {gradient: ["#fff4e3", "#ffd9c0"]}

vars:
  ink: &ink "#33305a"
  chute: &chute {type: rod, radius: 9, friction: 0.1, fill: *ink}
  pour: &pour
    type: ball
    count: 330
    rate: 70
    radius: {min: 10, max: 15}
    bounce: 0.45
    friction: 0.25
    shade: 0.45
    palette: ["#ff5a5f", "#ffb400", "#2ec4b6", "#3a86ff", "#9b5de5"]

objects:
  - {<<: *pour, name: left, area: [[20, 10], [260, 110]], velocity: [160, 200]}
  - {<<: *pour, name: right, area: [[1020, 10], [1260, 110]], velocity: [-160, 200]}
  - {<<: *chute, from: [-10, 150], to: [330, 270]}
  - {<<: *chute, from: [1290, 150], to: [950, 270]}
  - type: polygon
    name: paddle
    position: [640, 560]
    angle: {keys: [{time: 0, value: 0}, {time: 6, value: 720, ease: [0.3, 0, 0.7, 1]}]}
    fill: *ink
    points: [[-120, -9], [-9, -9], [-9, -120], [9, -120], [9, -9], [120, -9], [120, 9], [9, 9], [9, 120], [-9, 120], [-9, 9], [-120, 9]]
  - {type: ball, name: hub, motion: none, position: [640, 560], radius: 20, fill: "#fff4e3", stroke: *ink, stroke_width: 9}
  - {type: ball, name: bowling_ball, start: 6, position: [420, -90], velocity: [-40, 900], radius: 62, density: 9, bounce: 0,
     fill: *ink, pattern: star, pattern_fill: "#ffb400", shade: 0.6}

golden: {frames: [45, 195], scale: 0.25}
expect:
  - {value: left.count, time: 6, equals: 330}
  - {value: bowling_ball.position.y, time: 8, between: [400, 660]}
