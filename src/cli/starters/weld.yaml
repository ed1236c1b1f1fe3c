# A shelf of welded planks, which a heavy ball breaks off the wall
size: [1280, 720]
fps: 60
duration: 5
background: "#14182b"

objects:
  - {type: box, name: wall, position: [280, 420], size: [80, 600]}
  - {type: box, name: shelf, motion: dynamic, position: [520, 360], size: [400, 24], fill: "#d9a866"}
  - {type: box, name: lip, motion: dynamic, position: [708, 318], size: [24, 60], fill: "#b5793f"}
  - {type: weld, bodies: [lip, shelf], position: [708, 348]}
  # A weight is a mass times the gravity, 980. Above its break_force a joint is gone.
  - {type: weld, bodies: [shelf, wall], position: [320, 360], break_force: 200000, fill: white}

  - {type: ball, position: [450, 200], radius: 20, bounce: 0.4, fill: "#06d6a0"}
  - {type: ball, start: 2, position: [600, -60], radius: 50, density: 8, bounce: 0.1, squash: 0, fill: "#ff6b6b"}
