# Groups and repeats: a windmill whose sails bat dumbbells away.
size: [1280, 720]
fps: 60
duration: 5
background: {gradient: ["#1b2150", "#3d5a98"]}

vars:
  colours: [tomato, gold, turquoise, orchid]

objects:
  # Members are written relative to their group, and what is static moves with it.
  - type: group
    name: mill
    position: [640, 430]
    angular_velocity: 70
    scale: {keys: [{time: 0, value: 0}, {time: 0.6, value: 1, ease: back}]}
    objects:
      # Each copy has its own `i`. Inside brackets, an expression with a comma or a bracket needs quotes.
      - {type: rod, from: [0, 0], to: [$(cos(i * 72) * 190), $(sin(i * 72) * 190)], radius: 10, repeat: 5}
      - {type: ball, motion: static, radius: 28, fill: white}

  # A dynamic group is one rigid body. Each copy comes 90 px further on, and 0.5 s later.
  - type: group
    name: dumbbell
    motion: dynamic
    position: [370, 60]
    angle: $(random(-40, 40))
    bounce: 0.3
    repeat: {count: 7, step: [90, 0], stagger: 0.5}
    objects:
      - {type: rod, from: [-36, 0], to: [36, 0], fill: white}
      - {type: ball, position: [$x, 0], radius: 18, fill: "$(colours[i % 4])", repeat: {each: [-36, 36], as: x, index: n}}
