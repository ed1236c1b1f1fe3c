# A logo cut from a PNG's alpha drops into water and bobs up. Its holes stay holes, and the full stop is a piece of its own.
size: [1280, 720]
duration: 7
background: {gradient: ["#fff3dc", [0.5, "#ffe3d6"], "#d5ecf2"]}

objects:
  - type: gel
    name: logo
    shape: {mask: assets/logo.png}
    position: [640, 160]
    angle: -7
    spacing: 12
    stiffness: 0.22
    density: 0.3
    gloss: 0.9
  - {type: disturbance, name: water, area: [[0, 450], [1280, 720]], water: {density: 1, drag: 5},
     fill: {gradient: ["#2fb8d866", "#1580c099"]}}

golden: {frames: [0, 24, last], scale: 0.25}
expect:
  - {value: logo.pieces, between: [2, 2]}
  - {value: logo.volume, between: [0.96, 1.03]}
  - {value: logo.position.y, time: 6.9, between: [410, 430]}
