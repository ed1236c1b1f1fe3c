# A loading screen: hexagons spiral outwards as the progress rises in fits and starts, then wind back in. It loops.
size: [1280, 720]
fps: 60
duration: 6
background: {radial: ["#1d2546", "#0b0e1c"], radius: 0.6}

vars:
  honeycomb: &honeycomb {type: hex_spiral, position: [640, 325], rings: 5, tile: 30, gap: 5}
  bar: &bar {type: rod, motion: none, from: [420, 660], radius: 5}

objects:
  # The empty places, which the tiles then fill.
  - {<<: *honeycomb, name: sockets, progress: 1, walls: false, jitter: 0, bevel: 0, fill: "#8fa3ff14"}
  - <<: *honeycomb
    name: tiles
    fill: {gradient: ["#7bf1d2", "#36b3ec", "#6a5cf0", "#d557d9"]}
    fill_by: order
    wall_fill: "#ffb454"
    progress:
      keys:
        - {time: 0, value: 0}
        - {time: 1.3, value: 0.25}
        - {time: 2.3, value: 0.62, ease: in_out}
        - {time: 3.8, value: 1}
        - {time: 4.7, value: 1}
        - {time: 5.55, value: 0, ease: in_out}

  - {<<: *bar, name: track, to: [860, 660], fill: "#8fa3ff22"}
  - <<: *bar
    name: done
    fill: {gradient: ["#7bf1d2", "#36b3ec", "#6a5cf0"], angle: 0}
    to:
      keys:
        - {time: 0, value: [420, 660]}
        - {time: 1.3, value: [530, 660]}
        - {time: 2.3, value: [693, 660], ease: in_out}
        - {time: 3.8, value: [860, 660]}
        - {time: 4.7, value: [860, 660]}
        - {time: 5.55, value: [420, 660], ease: in_out}

golden: {frames: [60, 180, 270], scale: 0.25}
expect:
  - {value: tiles.count, time: 4, between: [91, 91]}
  - {value: tiles.walls, time: 4, between: [30, 30]}
