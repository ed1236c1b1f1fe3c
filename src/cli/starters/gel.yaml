# Blocks of jelly drop, wobble and settle
size: [1280, 720]
fps: 60
duration: 5
background: {gradient: ["#fff3dc", "#ffd9d0"]}

objects:
  - type: gel
    name: block
    lattice: [11, 9]      # points across and down, joined by springs
    spacing: 22           # px between them
    position: [480, 180]
    angle: 20
    stiffness: 0.4        # from 0.01, runny, to 1000, hard
    corner_radius: 20
    fill: "#ff3860"
    gloss: 0.9            # makes it look wet
    # show: stress        # or springs, to see what holds it together

  - type: gel
    name: drop
    shape: {circle: 90}   # also a polygon, the opaque part of a PNG, or text
    spacing: 20
    start: 0.8
    position: [700, -100]
    velocity: [-60, 0]
    fill: "#2ec4a0"
    gloss: 0.9
