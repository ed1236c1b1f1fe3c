# A jug tips, and fills a glass of ice cubes.
size: [1280, 720]
fps: 60
duration: 9
background: {radial: ["#2f5d7c", "#14283c"], center: [0.5, 0.45], radius: 0.8}

vars:
  glass: &glass {type: solid, fill: "#dff4ffb0", friction: 0.2}

objects:
  - {type: box, name: table, position: [640, 695], size: [1280, 50], fill: {gradient: ["#c8915a", "#8a5a32"]}}
  - {type: box, name: ice, motion: dynamic, size: [56, 56], corner_radius: 9, density: 0.8, friction: 0.05,
     repeat: {each: [[730, 620], [796, 620], [762, 560], [745, 490]]}, position: $item, angle: $(i * i * 5),
     fill: {gradient: ["#ffffffd0", "#bfe6f7a0"], angle: 50}, stroke: "#ffffff", stroke_width: 2}

  - {type: liquid, name: juice, spacing: 3, fill: {gradient: ["#ffb627", "#ff7b1c"]},
     shape: {polygon: [[400, 240], [590, 240], [590, 384], [572, 402], [418, 402], [400, 384]]}}

  # It turns about its lip, which is the origin of its path.
  - <<: *glass
    name: jug
    shape: {path: "M0 0 L-26 40 V240 Q-26 270 -56 270 H-190 Q-220 270 -220 240 V0 H-212 V238 Q-212 260 -190 260 H-56 Q-34 260 -34 238 V38 L-6 -4 Z
                   M-218 40 C-310 30 -310 200 -218 200 V186 C-290 186 -290 46 -218 54 Z"}
    position: {keys: [{time: 0.3, value: [618, 140]}, {time: 1.8, value: [700, 300], ease: in_out},
                      {time: 6.6, value: [735, 335]}, {time: 8.2, value: [560, 400], ease: in_out}]}
    angle: {keys: [{time: 0.3, value: 0}, {time: 1.7, value: 34, ease: in_out}, {time: 4.6, value: 112},
                   {time: 6.6, value: 112}, {time: 8.2, value: 0, ease: in_out}]}
  - <<: *glass
    name: glass
    position: [765, 670]
    shape: {path: "M-112 -290 H-104 L-80 -34 Q-78 -22 -66 -22 H66 Q78 -22 80 -34 L104 -290 H112 L88 -14 Q86 0 72 0 H-72 Q-86 0 -88 -14 Z"}

golden: {frames: [150, 270, last], scale: 0.25}
expect:
  - {value: juice.position.x, time: 8.9, between: [735, 795]}
  - {value: ice_0.position.y, time: 8.9, at_most: 590}    # it lay at 620
