"""A task and its slots, in words that an agent can read."""

from collections.abc import Mapping
from typing import Any

from xiaoda.errors import XiaodaError
from xiaoda.home import Home
from xiaoda.tasks.declaration import read_declarations

_STATUSES = {"asking": "办理中", "done": "已提交", "cancelled": "没有办完", "failed": "没有办成"}
_MODES = {"train": "火车", "flight": "飞机"}
#: For the slots that no task's file gives `labels`.
_LABELS = {
    "order": "订单号",
    "way": "方式",
    "channel": "渠道",
    "reference": "编号",
    "request": "申请编号",
    "origin": "出发地",
    "destination": "目的地",
    "date": "日期",
    "time": "时间",
    "mode": "交通方式",
    "seat": "座位",
    "passengers": "人数",
    "number": "班次",
    "name": "姓名",
    "phone": "手机号",
    "booking": "预订编号",
    "count": "数量",
    "repeat": "重复",
    "note": "备注",
}


class TaskWording:
    def __init__(self, home: Home) -> None:
        try:
            self._files = {each.name: each.file for each in read_declarations(home.tasks)}
        except XiaodaError:
            self._files = {}  # The action server reports the file, and agents can do without it.

    def described(self, trace: Mapping[str, Any]) -> dict[str, Any] | None:
        """`trace` has the `task`, its `slots` and perhaps a `status`."""
        if not (task := trace.get("task")):
            return None
        file = self._files.get(task)
        declared = (file.form or {}).get("slots", {}) if file else {}
        return {
            "title": file.title if file else task,
            "status": _STATUSES.get(trace.get("status", "")),
            "slots": [
                {"label": _label(name, declared.get(name) or {}), "value": _worded(name, value)}
                for name, value in (trace.get("slots") or {}).items()
                # Every shop task's trace has an order, even where it never asks for one.
                if value is not None or name != "order" or name in declared
            ],
        }


def _label(name: str, declared: Mapping[str, Any]) -> str:
    return next(iter(declared.get("labels") or ()), None) or _LABELS.get(name, name)


def _worded(name: str, value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, list):
        return "、".join(map(str, value))
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return _MODES.get(text, text) if name == "mode" else text
