# A hammer tips the first of a row of dominoes, each a little larger than the last, which a camera follows.
size: [1280, 720]
fps: 60
duration: 7
background: {gradient: ["#1f2447", "#51407a"]}
world: {bounds: [[0, -400], [2000, 640]]}

vars:
  count: 30
  growth: 1.045
  # Only a copy has an `i`, so these are worked out for each.
  size: $(growth ^ i)
  x: $(200 + 27 * (size - 1) / (growth - 1))

camera:
  position: {keys: [{time: 0.8, value: [330, 520]}, {time: 5.5, value: [1080, 330], ease: in_out}]}
  zoom: {keys: [{time: 0.8, value: 2}, {time: 5.5, value: 0.66, ease: in_out}]}

objects:
  - {type: box, name: table, motion: none, position: [1000, 940], size: [3000, 600], fill: "#161a33"}

  - type: group
    name: hammer
    position: [178, 490]
    angle: {keys: [{time: 0.2, value: 70}, {time: 0.7, value: -2, ease: in}, {time: 1.4, value: 20, ease: out}]}
    objects:
      - {type: rod, from: [0, 0], to: [0, 108], radius: 3, fill: "#d9a866"}
      - {type: box, position: [0, 108], size: [36, 18], corner_radius: 3, fill: "#c3cbe0"}
      - {type: ball, motion: none, radius: 6, fill: "#c3cbe0"}

  # Each is one body. Its pips are only drawn, and ride along.
  - type: group
    name: domino
    motion: dynamic
    repeat: $count
    position: [$x, $(640 - 25 * size)]
    scale: $size
    friction: 0.3
    objects:
      - {type: box, size: [9, 50], corner_radius: 0.8, fill: "hsl($(i * 300 / count), 85%, 64%)"}
      - {type: ball, name: pip, motion: none, position: [0, -16], radius: 1.6, fill: white,
         repeat: {count: $(1 + i % 5), index: n, step: [0, 8]}}

golden: {frames: [0, 120, 300], scale: 0.25}
expect:
  - {value: domino_29.angle, until: 2, between: [-0.1, 0.1]}
  - {value: domino_29.angle, time: 6.9, at_least: 20}
