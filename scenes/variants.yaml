# A name card for each guest of a table, in the style of a brand:
#   wobble render scenes/variants.yaml --data scenes/variants.csv -o 'cards/{name}.mp4'
include: assets/brand.yaml
duration: 3

# The table's columns set these. Without one, they stay as they are here.
vars:
  name: Ada Lovelace
  role: Writes the first program for a machine that nobody has built yet
  colour: "#ffb627"
  stars: 4

objects:
  - type: group
    name: card
    position: [$(width / 2), 290]
    scale: {keys: [{time: 0, value: 0}, {time: 0.5, value: 1, ease: back}]}
    angle: {keys: [{time: 0, value: -12}, {time: 0.9, value: 0, ease: elastic}]}
    objects:
      - {type: box, motion: none, size: [900, 380], corner_radius: 36, fill: $(brand.paper), shadow: true}
      - {type: text, font_size: $(brand.heading), text: "Hello $(name)!", position: [0, -75], fill: $colour,
         max_width: 800, fit: shrink}
      - {type: text, font_size: $(brand.body), fill: $(brand.ink), text: $role, position: [0, 70], max_width: 720}

  - {type: ball, name: star, radius: 40, pattern: star, fill: $colour, squash: 0.3, bounce: 0.45,
     position: [$(width / 2 - (stars - 1) * 50), 540], repeat: {count: $stars, step: [100, 0], stagger: 0.12}, start: 0.5,
     scale: {keys: [{time: 0.5, value: 0}, {time: 0.7, value: 1, ease: out}]}}

golden: {frames: [8, 45, last], scale: 0.25}
expect:
  - {value: star_3.position.y, time: 2.9, between: [639.5, 640.5]}
