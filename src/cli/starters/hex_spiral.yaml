# An arena of hexagons builds itself in 3D, and a ball drops in
dimensions: 3     # y is up, and there is a sun and a floor
size: [1280, 720]
fps: 60
duration: 5
background: {gradient: ["#0d1124", "#232b52"]}
light: {model: studio}   # soft shadows and reflections; `simple` is plainer and faster
floor: {tile: 0, reflect: 0.3}
post: {vignette: 0.3}

camera:           # leave it out, and it frames the objects by itself
  position: {circle: {center: [0, 430, 0], radius: 620, period: 30}}
  target: [0, -10, 0]

objects:
  - type: hex_spiral
    name: arena
    rings: 5      # round the first tile; the last ring is the wall
    tile: 32      # from a tile's centre to its corners
    gap: 2
    rate: 45      # tiles a second
    jitter: 12    # how uneven their heights are
    fill: {gradient: ["#8af5d4", "#36b3ec", "#6160e8"]}   # from the middle outwards
    wall_fill: "#ffab52"

  - {type: ball, start: 2.2, position: [10, 420, 0], radius: 42, fill: white, pattern: beach, squash: 0.3}
