-- A capital is the shade of its small letter. Characters replace the last four lines.
-- stylua: ignore
return {
  o = "#33223b", -- outline
  x = "#33223b50", -- shadow
  w = "#fff8ea", W = "#dcc9bd", -- white
  m = "#d5e2ee", M = "#8b9bb9", -- metal
  n = "#b97a48", N = "#7b4634", -- wood and leather
  g = "#ffd45c", G = "#dd9436", -- gold
  a = "#86f0e4", A = "#38a6cf", -- magic
  r = "#e8504f", R = "#a53249", -- red
  p = "#f58f86", -- blush

  s = "#ffd3ab", S = "#e8a583", -- skin
  i = "#d99a62", h = "#a8623f", H = "#74402f", -- hair, from its highlight down
  l = "#8fd16a", c = "#55a35a", C = "#377055", t = "#fff8ea", -- cloth and its trim
  b = "#96593c", B = "#65392f", -- boots
}
