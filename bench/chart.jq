# Turns [{name, scenes}] into SVG: a group of bars for each scene, with a bar for each series.

def left: 140;
def top: 64;
def plot_width: 520;
def bar: 18;
def gap: 4;
def color($index): ["#2f6fb5", "#e08a2e", "#4c9a62", "#8e66b5"][$index % 4];

def text($x; $y; $extra; $words): "<text x='\($x)' y='\($y)' \($extra)>\($words | @html)</text>";
def box($x; $y; $width; $height; $fill):
  "<rect x='\($x)' y='\($y)' width='\($width)' height='\($height)' fill='\($fill)'/>";
def one_decimal: . * 10 | round | "\(. / 10 | floor).\(. % 10)";

(.[0].scenes | keys_unsorted) as $scenes
| ([.[].scenes[].ratio, 1] | max) as $most
| def x($ratio): left + ($ratio / $most * plot_width | round);
  (length * bar + gap) as $group
| (top + ($scenes | length) * $group) as $bottom
| (left + plot_width + 60) as $width
| "<svg xmlns='http://www.w3.org/2000/svg' width='\($width)' height='\($bottom + 26)'"
    + " font-family='sans-serif' font-size='13' fill='#222'>",
  box(0; 0; $width; $bottom + 26; "#fff"),
  text(left; 24; "font-size='16' font-weight='bold'"; "Times as fast as llvmpipe or lavapipe"),
  ($scenes | to_entries[]
    | text(left - 10; top + .key * $group + ($group - gap) / 2 + 4; "text-anchor='end'"; .value)),
  (to_entries[] | .key as $index | .value as $series
    | box(left + $index * 130; 36; 12; 12; color($index)),
      text(left + $index * 130 + 18; 47; ""; $series.name),
      ($scenes | to_entries[]
        | (top + .key * $group + $index * bar) as $y
        | $series.scenes[.value].ratio // empty
        | box(left; $y; x(.) - left; bar - 2; color($index)),
          text(x(.) + 6; $y + 13; ""; one_decimal))),
  "<path d='M\(x(1)) \(top - 6)V\($bottom)' stroke='#222' stroke-dasharray='4 3'/>",
  text(x(1); $bottom + 16; "text-anchor='middle'"; "llvmpipe"),
  "</svg>"
