# Keys, routes, fills and effects in 2D. Nothing touches anything.
version: 1
size: [160, 90]
fps: 10
bpm: 120
duration: 2b
seed: 7
background: {gradient: ["#10141c", [0.7, navy]], angle: 60}
world: {gravity: [0, 60], bounds: none}
camera: {zoom: {keys: [{time: 0, value: 1}, {time: 1, value: 1.1, ease: in_out}]}}
vars:
  warm: "hsl(30, 100%, 60%)"
  drawn: &drawn {motion: none, stroke: white, stroke_width: 1}
objects:
  - {type: ball, name: thrown, position: [15, 30], velocity: [30, -20], radius: 7, fill: $warm, pattern: beach, trail: 0.5}
  - {<<: *drawn, type: box, position: {circle: {center: [80, 25], radius: 8, period: 2}}, size: [20, 12], fill: tile.png,
     angle: {keys: [{time: 0, value: 0}, {time: 5f, value: 45, ease: back}], repeat: mirror}, corner_radius: 3}
  - {<<: *drawn, type: polygon, points: [[0, 0], [14, 4], [4, 14]], position: {track: track.csv}, shadow: true}
  - {type: rod, motion: none, from: [0, 0], to: [20, 4], radius: 2, position: {follow: thrown, offset: [0, 24]}}
  - {type: chain, skin: fish, segments: 8, spacing: 4, position: {path: [[70, 70], [100, 60], [120, 75]], period: 1}}
  - {type: hex_spiral, position: [135, 25], rings: 1, tile: 6}
  - {type: text, text: "$$5", position: [20, 78], font_size: 16, on_screen: true, start: 250ms}
golden: {frames: [0, 4, last]}
expect:
  - {value: thrown.position.x, time: 0.5, equals: 30, within: 0.001}
