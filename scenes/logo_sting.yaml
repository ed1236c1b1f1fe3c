# The parts of an SVG logo drop one by one as jelly, gather into the logo as it was drawn, and pop away. It has no
# background, for an editor: wobble render scenes/logo_sting.yaml -o sting.mov
size: [1280, 720]
fps: 60
duration: 5.3
background: transparent
world: {gravity: [0, 1500], bounds: [[0, -1000], [1280, 600]]}

objects:
  - type: gel
    name: logo
    shape: {svg: assets/bloom.svg, size: 1000, pieces: paths}
    position: [640, -150]
    velocity: [0, 350]
    stagger: 0.12
    spacing: 12
    stiffness: 5
    damping: 0.6
    upright: 0.8
    gloss: {keys: [{time: 2.9, value: 0.9}, {time: 3.4, value: 0}]}
    goal:
      position: [640, 360]
      strength: {keys: [{time: 2.5, value: 0}, {time: 3.4, value: 1}]}
    scale: {keys: [{time: 4.6, value: 1}, {time: 4.85, value: 1.12, ease: in_out}, {time: 5.15, value: 0, ease: in}]}

golden: {frames: [70, 120, 240], scale: 0.25}
expect:
  - {value: logo.pieces, time: 2, between: [8, 8]}
  - {value: logo.stress, time: 4, between: [0, 0.0001]}
