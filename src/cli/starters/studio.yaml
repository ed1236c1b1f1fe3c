# Chrome and jelly on a mirror floor, in 3D
dimensions: 3
size: [1280, 720]
duration: 4
background: {radial: ["#35406b", "#0d1020"], center: [0.5, 0.25], radius: 0.75}
light: {model: studio, sun_strength: 0.56, ambient_strength: 0.95}
floor: {fill: "#4a5380", tile: 0, reflect: 0.45}
post: {bloom: 0.3, vignette: 0.3}
camera:
  position: [60, 170, 720]
  target: [0, 70, 0]
  fov: 24
  focus: jelly
  aperture: 14          # wider blurs more of the depth

objects:
  - {type: box, size: [90, 170, 90], position: [40, 85, -260], angle: 30, corner_radius: 7, gloss: 0.7,
     fill: {gradient: ["#37d6c0", "#2a62e0"]}}

  - type: ball
    name: chrome
    position: [-110, 62, 0]
    radius: 62
    fill: white         # try gold
    metal: 1
    gloss: 0.95         # lower is brushed

  - type: gel
    name: jelly
    lattice: [7, 7, 7]
    spacing: 17
    position: [90, 170, 30]
    angle: 30
    stiffness: 0.12
    corner_radius: 16
    fill: "#ff2d55d4"   # the alpha runs from clear glass to cloudy
    gloss: 0.95
