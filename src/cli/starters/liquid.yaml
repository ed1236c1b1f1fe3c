# A tap fills a tank, in which oil and a crate come to float
size: [1280, 720]
fps: 60
duration: 8
background: "#14182b"

objects:
  - {type: box, name: crate, motion: dynamic, position: [800, 670], size: [140, 90], density: 0.5, fill: "#d9a066"}
  - type: liquid
    name: water
    area: [[0, 420], [360, 720]]    # or a shape
    pour: {position: [1100, 40], velocity: [-200, 260], width: 36, until: 4}
  - {type: liquid, name: oil, shape: {circle: 90}, position: [560, 200], start: 2, density: 0.6, viscosity: 0.15, fill: "#ffd166"}
