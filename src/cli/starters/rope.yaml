# A ball that falls until its rope is taut, and a crate that a winch lifts
size: [1280, 720]
fps: 60
duration: 7
background: "#14182b"

objects:
  - {type: ball, name: bob, position: [640, 140], radius: 34, fill: "#ff6b6b"}
  # It is longer than its ends are apart, so it starts slack.
  - {type: rope, bodies: bob, to: [380, 60], length: 380}

  - {type: box, name: crate, motion: dynamic, position: [1000, 660], size: [120, 120], corner_radius: 6, fill: "#d9a866"}
  - type: rope
    bodies: crate
    from: [960, 610]     # where it holds the crate
    to: [1040, 60]
    length: {keys: [{time: 0.5, value: 620}, {time: 4, value: 220, ease: in_out}]}
    thickness: 5
