# A bouncing ball that squashes and stretches
size: [1280, 720]   # all lengths are pixels at this size, from the top left
fps: 60
duration: 4         # seconds
background: {gradient: ["#1b2150", "#5a3d8a"]}   # or a colour, or `transparent`
post: {vignette: 0.3}   # also bloom and grain

objects:
  - type: ball
    name: hero            # lets you try values: --set hero.bounce=0.95
    position: [160, 180]
    velocity: [420, 0]    # px/s
    radius: 64
    bounce: 0.85          # the share of its speed that a hit gives back
    squash: 0.4           # flattens when it lands
    stretch: 0.2          # lengthens with speed
    fill: white
    pattern: beach        # also panels, stripe, quarters, dot or star
    shade: 0.5            # makes it look round
