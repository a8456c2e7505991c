#include "typeset/symbols.hpp"

#include <map>

namespace throng::tex {
namespace {

using Symbols = std::map<std::string_view, Atom>;

/// Each list is of names and their characters, by turns.
void add_all(Symbols& symbols, std::string_view list, Class kind, Face face = Face::Upright) {
    const Names words = split(list, ' ');
    for (std::size_t index = 0; index + 1 < words.size(); index += 2)
        symbols[words[index]] = {Symbol{std::string(words[index + 1]), face}, kind};
}

void add_letters_and_signs(Symbols& symbols) {
    add_all(symbols,
            "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ "
            "iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς "
            "tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω",
            Class::Ordinary, Face::Italic);
    add_all(symbols,
            "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω "
            "infty ∞ partial ∂ nabla ∇ hbar ℏ ell ℓ Re ℜ Im ℑ aleph ℵ forall ∀ exists ∃ neg ¬ "
            "emptyset ∅ varnothing ∅ angle ∠ triangle △ square □ prime ′ degree ° top ⊤ bot ⊥ "
            "dots … ldots … cdots ⋯ vdots ⋮ ddots ⋱ vert | Vert ‖ | ‖ backslash \\ dagger † "
            "imath ı jmath ȷ % % $ $ & & # # _ _",
            Class::Ordinary);
    add_all(symbols,
            "pm ± mp ∓ times × cdot · div ÷ ast ∗ star ⋆ circ ∘ bullet ∙ oplus ⊕ otimes ⊗ odot ⊙ "
            "cap ∩ cup ∪ wedge ∧ land ∧ vee ∨ lor ∨ setminus ∖ bmod mod",
            Class::Binary);
    add_all(symbols,
            "le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ lt < gt > ne ≠ neq ≠ ll ≪ gg ≫ approx ≈ "
            "sim ∼ simeq ≃ cong ≅ equiv ≡ propto ∝ lesssim ≲ gtrsim ≳ coloneqq ≔ in ∈ notin ∉ "
            "ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇ perp ⊥ parallel ∥ mid ∣ to → gets ← "
            "rightarrow → leftarrow ← leftrightarrow ↔ Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ "
            "longrightarrow ⟶ Longrightarrow ⟹ implies ⟹ iff ⟺ mapsto ↦ uparrow ↑ downarrow ↓ "
            "therefore ∴ mod mod",
            Class::Relation);
    add_all(symbols, "{ { lbrace { langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖", Class::Open);
    add_all(symbols, "} } rbrace } rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖", Class::Close);
    add_all(symbols, "colon :", Class::Punctuation);
}

Symbols all_symbols() {
    using Limits = Atom::Limits;
    Symbols symbols;
    add_letters_and_signs(symbols);
    for (const auto& [list, limits] :
         {std::pair{"sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln "
                    "arg deg dim",
                    Limits::Never},
          {"lim limsup liminf max min sup inf det gcd Pr", Limits::InDisplay}}) {
        for (const std::string_view name : split(list, ' '))
            symbols[name] = {Symbol{std::string(name)}, Class::Operator, limits};
    }
    for (const auto& [name, sign] :
         {std::pair{"sum", "∑"}, {"prod", "∏"}, {"bigcup", "⋃"}, {"bigcap", "⋂"}})
        symbols[name] = {LargeSymbol{sign}, Class::Operator, Limits::InDisplay};
    for (const auto& [name, sign] :
         {std::pair{"int", "∫"}, {"iint", "∬"}, {"iiint", "∭"}, {"oint", "∮"}})
        symbols[name] = {LargeSymbol{sign}, Class::Operator};
    for (const auto& [name, eighteenths] : {std::pair{",", 3},
                                            {":", 4},
                                            {";", 5},
                                            {"!", -3},
                                            {" ", 6},
                                            {"quad", 18},
                                            {"qquad", 36},
                                            {"nonumber", 0},
                                            {"notag", 0}})
        symbols[name] = {Space{eighteenths / 18.0}};
    return symbols;
}

const Symbols& symbols() {
    static const Symbols all = all_symbols();
    return all;
}

}  // namespace

std::optional<Atom> named_symbol(std::string_view name) {
    const auto found = symbols().find(name);
    return found != symbols().end() ? std::optional(found->second) : std::nullopt;
}

Names symbol_names() {
    Names names;
    for (const auto& [name, atom] : symbols()) names.push_back(name);
    return names;
}

Atom typed_symbol(std::string_view character) {
    const std::string text(character);
    const auto is_among = [&](std::string_view list) {
        return list.find(character) != std::string_view::npos;
    };
    if (text == "-") return {Symbol{"−"}, Class::Binary};
    if (text == "*") return {Symbol{"∗"}, Class::Binary};
    if (text == "~") return {Space{1.0 / 3}};
    if (is_among("+−")) return {Symbol{text}, Class::Binary};
    if (is_among("=<>:")) return {Symbol{text}, Class::Relation};
    if (is_among("([")) return {Symbol{text}, Class::Open};
    if (is_among(")]")) return {Symbol{text}, Class::Close};
    if (is_among(",;")) return {Symbol{text}, Class::Punctuation};
    if (text.size() == 1) return {Symbol{text, is_letter(text[0]) ? Face::Italic : Face::Upright}};
    for (const auto& [name, atom] : symbols()) {
        const auto* const symbol = std::get_if<Symbol>(&atom.nucleus);
        const auto* const large = std::get_if<LargeSymbol>(&atom.nucleus);
        if ((symbol != nullptr && symbol->text == text) ||
            (large != nullptr && large->text == text))
            return atom;
    }
    return {Symbol{text}};
}

}  // namespace throng::tex
