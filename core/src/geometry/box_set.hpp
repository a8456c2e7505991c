#pragma once

#include "geometry/box_index.hpp"

#include <functional>

namespace throng {

/// Items that are found by their `bounds`. Each keeps its slot until it is erased, and the slots
/// depend only on what has been added and erased, and in what order.
template <class Item>
class BoxSet {
public:
    using Slot = std::uint32_t;

    BoxSet() = default;
    explicit BoxSet(std::vector<Item> items) : items_(std::move(items)), is_vacant_(items_.size()) {
        std::vector<Rect> boxes(items_.size());
        std::ranges::transform(items_, boxes.begin(), &Item::bounds);
        index_ = BoxIndex(boxes);
    }

    Slot add(Item item) {
        if (vacancies_.empty()) {
            vacancies_.push_back(slot_count());
            items_.emplace_back();
            is_vacant_.push_back(true);
        }
        const Slot slot = vacancies_.back();
        vacancies_.pop_back();
        index_.insert(std::invoke(&Item::bounds, item), slot);
        items_[slot] = std::move(item);
        is_vacant_[slot] = false;
        return slot;
    }

    void erase(Slot slot) {
        index_.erase(std::invoke(&Item::bounds, items_[slot]), slot);
        items_[slot] = {};
        is_vacant_[slot] = true;
        vacancies_.push_back(slot);
    }

    /// The lowest slot that holds an equal item. There must be one.
    Slot slot_of(const Item& item) const {
        Slot found = slot_count();
        index_.for_each_meeting(std::invoke(&Item::bounds, item), [&](Slot slot) {
            if (slot < found && items_[slot] == item) found = slot;
        });
        return found;
    }

    const Item& operator[](Slot slot) const { return items_[slot]; }
    bool is_vacant(Slot slot) const { return is_vacant_[slot]; }
    Slot slot_count() const { return static_cast<Slot>(items_.size()); }
    std::size_t size() const { return items_.size() - vacancies_.size(); }
    bool empty() const { return size() == 0; }
    /// In order of slot.
    std::vector<Item> items() const {
        std::vector<Item> all;
        for (Slot slot = 0; slot < slot_count(); ++slot) {
            if (!is_vacant(slot)) all.push_back(items_[slot]);
        }
        return all;
    }

    /// Of the slots.
    const BoxIndex& index() const { return index_; }
    /// In no set order.
    template <class Visit>
    void for_each_meeting(Rect box, const Visit& visit) const {
        index_.for_each_meeting(box, [&](Slot slot) { visit(items_[slot]); });
    }

private:
    std::vector<Item> items_;
    std::vector<bool> is_vacant_;
    std::vector<Slot> vacancies_;
    BoxIndex index_;
};

}  // namespace throng
