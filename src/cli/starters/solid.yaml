# Rigid letters tumble in a turning ring until its gap lets them out
size: [1280, 720]
fps: 60
duration: 7
background: {gradient: ["#14213d", "#3d5a98"]}

objects:
  - type: solid
    name: drum
    # Or {svg: logo.svg}, {mask: logo.png} or {path: "M0 0 L90 0 Q90 60 0 60 Z"}.
    shape: {ring: {radius: 250, thickness: 16, gap: 45}}
    position: [640, 300]
    angle: -160
    angular_velocity: 55    # it is static, so it keeps turning whatever it carries
    friction: 0.8
    fill: {gradient: ["#7bdff2", "#b388ff"]}

  - type: solid
    name: letters
    motion: dynamic
    # Without `pieces` the word is one body.
    shape: {text: solid, font_size: 120, letter_spacing: 8, pieces: glyphs}
    position: [640, 220]
    stagger: 0.2            # seconds from one letter to the next
    bounce: 0.3
    fill: {gradient: [gold, tomato], angle: 0}
