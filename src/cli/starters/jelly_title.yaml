# A title of jelly drops into water and bobs up
size: [1280, 720]
fps: 60
duration: 4
# For an editor: --set background=transparent -o title.mov
background: {gradient: ["#fff3dc", "#d5ecf2"]}

objects:
  - type: gel
    name: title
    # Each letter is a piece of its own. Add `font: MyFont.otf` for another face.
    shape: {text: WOW, font_size: 300, letter_spacing: 24}
    position: [640, 170]
    spacing: 14       # finer for smaller letters
    stiffness: 1.8    # lower wobbles more
    density: 0.4      # below the water's, so it floats
    fill: {gradient: ["#ff4d8d", "#ff9f1c"], angle: 0}
    gloss: 0.9

  - type: disturbance
    name: pool
    area: [[0, 470], [1280, 720]]
    water: {density: 1, drag: 7}
    fill: {gradient: ["#2fb8d866", "#1580c099"]}
