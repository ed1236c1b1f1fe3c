# A shot topples a tower. The camera chases it, and time all but stops as it strikes.
size: [1280, 720]
fps: 60
duration: 6
background: {radial: ["#fff6e6", [0.6, "#fbe3c4"], "#f2c6a0"], center: [0.55, 0.4], radius: 0.85}
motion_blur: {shutter: 180, samples: 8}
world: {bounds: floor}

time_scale:
  keys: [{time: 0.8, value: 1}, {time: 1.2, value: 0.08, ease: in_out},
         {time: 3.1, value: 0.08}, {time: 3.9, value: 1, ease: in_out}]

camera:
  position:
    follow: shot
    lag: 0.2
    offset:
      keys: [{time: 0, value: [300, -60]}, {time: 1, value: [220, 40], ease: in_out},
             {time: 1.8, value: [50, -30], ease: in_out}, {time: 3.2, value: [50, -60]},
             {time: 4.6, value: [-120, -170], ease: in_out}]
  zoom:
    keys: [{time: 0.6, value: 1.1}, {time: 1.7, value: 1.6, ease: in_out},
           {time: 3, value: 1.7}, {time: 4.4, value: 1.1, ease: in_out}]
  angle: {keys: [{time: 0.8, value: 0}, {time: 3, value: 6, ease: out}, {time: 4.2, value: 0, ease: in_out}]}
  shake: {keys: [{time: 1.28, value: 0}, {time: 1.32, value: 16}, {time: 2.4, value: 0, ease: out}]}

vars:
  shadow: &shadow {fill: "#7a3b2266", offset: [9, 11], blur: 14}
  block: &block {type: box, motion: dynamic, density: 0.5, friction: 0.6, shadow: *shadow}
  post: &post {<<: *block, size: [26, 100], fill: "#2a9d8f"}
  beam: &beam {<<: *block, size: [170, 22], fill: "#264653"}
  hill: &hill {type: ball, motion: none, fill: "#eeb48a55"}

objects:
  - {<<: *hill, position: [150, 1020], radius: 520}
  - {<<: *hill, position: [760, 1180], radius: 620}
  - {<<: *hill, position: [1700, 1000], radius: 560}
  - {<<: *hill, position: [2400, 1150], radius: 640}

  - {<<: *post, position: [1040, 670]}
  - {<<: *post, position: [1160, 670]}
  - {<<: *beam, position: [1100, 609]}
  - {<<: *post, position: [1040, 548]}
  - {<<: *post, position: [1160, 548]}
  - {<<: *beam, position: [1100, 487]}
  - {<<: *post, position: [1040, 426]}
  - {<<: *post, position: [1160, 426]}
  - {<<: *beam, position: [1100, 365]}
  - {type: ball, name: crown, position: [1100, 330], radius: 24, density: 0.4, fill: "#f4b13c", shade: 0.4, trail: 0.4,
     shadow: *shadow}

  - type: ball
    name: shot
    position: [40, 560]
    velocity: [920, -580]
    radius: 32
    density: 2.5
    bounce: 0.35
    fill: "#e8483f"
    pattern: stripe
    angular_velocity: 500
    shade: 0.5
    shadow: *shadow
    trail: {length: 0.45, end_fill: "#ffb627", opacity: 0.8}
  - {type: box, name: ground, motion: none, position: [1200, 1020], size: [6000, 600], fill: "#c9764f"}

golden: {frames: [30, 130, 240], scale: 0.25}
expect:
  - {value: crown.position.y, time: 1, between: [329, 331]}
  - {value: crown.position.y, time: 6, at_least: 500}
