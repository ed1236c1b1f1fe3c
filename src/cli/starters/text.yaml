# A title that pops in, and a label that follows a ball
size: [1280, 720]
fps: 60
duration: 4
background: {radial: ["#2d2a6e", "#12122b"], radius: 0.7}
post: {bloom: 0.25, vignette: 0.3}

objects:
  - type: text
    name: title
    text: Hello, world
    position: [640, 220]
    # font: MyFont.otf    # any TrueType or OpenType file; the built-in one needs none
    # Numbers, points and colours take keys. `ease` shapes the way to its key.
    font_size: {keys: [{time: 0, value: 0}, {time: 0.6, value: 160, ease: back}]}
    fill: {gradient: ["#ffe66d", "#ff6b6b"]}
    stroke: "#12122b"
    stroke_width: 14

  - type: text
    text: |
      Several lines,
      set as you wrote them
    position: [640, 400]
    align: center         # or left or right
    font_size: 44
    fill: "#b9c0ff"
    letter_spacing: {keys: [{time: 0.5, value: 16}, {time: 1.6, value: 1, ease: out}]}
    opacity: {keys: [{time: 0.5, value: 0}, {time: 1.2, value: 1}]}

  - {type: ball, name: dot, position: [80, 540], velocity: [330, 0], radius: 24, bounce: 0.95, fill: "#4ecdc4",
     glow: 40}
  - {type: text, text: follow me, font_size: 26, position: {follow: dot, offset: [0, -52]}}
