#include "inspector/agent_names.hpp"

#include "common/strings.hpp"
#include "text/spelling.hpp"

namespace throng::ui {
namespace {

constexpr std::size_t most_listed = 500;

}  // namespace

QString capitalised_noun(const Model& model) {
    const QString noun = translated(model.agent_noun);
    return noun.left(1).toUpper() + noun.mid(1);
}

std::vector<NamedAgent> listable_agents(const Model& model, const Snapshot& snapshot) {
    std::vector<double> wanted{static_cast<double>(snapshot.selected.value_or(0))};
    for_each_leaf(std::span(model.agent_fields), snapshot.selected_fields,
                  [&](const FieldSpec& field, const FieldValue& value) {
                      if (may_name_an_agent(field))
                          wanted.push_back(given<double>(value).value_or(0));
                  });
    const std::string noun = capitalised_noun(model).toStdString();
    std::vector<NamedAgent> agents;
    const auto list = [&](AgentId id) {
        const auto named = snapshot.names.find(id);
        agents.push_back({id, named != snapshot.names.end() ? excerpt(named->second)
                                                            : noun + ' ' + std::to_string(id)});
    };
    for (const Handle& handle : snapshot.handles) {
        if (agents.size() < most_listed || std::ranges::count(wanted, handle.id) > 0)
            list(handle.id);
    }
    if (agents.empty() && snapshot.selected) list(*snapshot.selected);
    return agents;
}

}  // namespace throng::ui
