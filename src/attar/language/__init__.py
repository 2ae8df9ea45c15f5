"""From words to a brief: the built-in parser, and the one that asks a language model.

A note weighs 2 if stressed, 0.4 as an adjective, 0.3 as a hint, 0.2 as a mood, and otherwise 1.
Lead, ambient and absent descriptors follow these rules:

- Stressed notes lead first, then named notes and things in the order of the text, then scenes,
  then qualities such as "fresh". Each thing gets one lead before any gets a second. Named notes
  beyond three become ambient.
- The hour, the season, an era or a mood stays behind the thing that it describes, and a container
  adds nothing: "a tin of sweets" is sweets. Dry, fresh, juicy, natural, ripe and warm lead only
  when named as notes, or when nothing else can.
- Tastes are not smells. As descriptors, bitter is bitter almond and sour is vinegar, so "black
  coffee" and "tart raspberry" ask for neither.
- A hint or an undertone is ambient, unless nothing else is named. So is a base, unless all three
  stages are given: each then gets one lead. Implied notes fill the ambient list up to four.
- Only what the text refuses is absent. A refusal removes the notes that a scene implies, and the
  implied members of a refused family. It spares what is asked for: "lemon but no lime" keeps
  citrus.
- A degree word refuses only the adjective: "less sweet vanilla" and "not too smoky leather" ask
  for vanilla and leather, while "no burnt rubber" refuses the whole thing.
- A refused thing excludes its defining note, or its next one if the first is wanted. Its other
  notes stay if a wanted thing or family has them: "tuberose, not too indolic" loses animal and
  keeps jasmin.
"""
