import asyncio
import io
import threading
from concurrent.futures import ThreadPoolExecutor

from PIL import Image
from sanic import Sanic, response

from xiaoda.store import messages
from xiaoda.store.pictures import keep_picture


def until(events, kind):
    return next(event for event in events if event["type"] == kind)


def together(*calls):
    with ThreadPoolExecutor() as pool:
        return sorted(pool.map(lambda call: call(), calls), key=lambda each: each.status_code)


def png():
    Image.new("RGB", (40, 30), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_a_desk_gets_a_snapshot_and_then_only_changes(office):
    first, wang = office.hand_off("web:a"), office.client("wang")
    events = wang.events()
    snapshot = next(events)
    assert [card["key"] for card in snapshot["cards"]] == [f"H{first}"]
    assert office.queue.is_staffed()

    office.say("web:only-with-the-bot", "不该看到")
    said = office.say("web:a", "在吗")
    news = until(events, "line")
    assert (news["line"]["text"], news["tail"]["unanswered"][-1]) == ("在吗", said)

    second = office.hand_off("wechat:b", is_message=True)
    card = until(events, "card")["card"]
    assert (card["id"], card["channel"], card["is_message"]) == (second, "wechat", True)
    office.queue.leave(second)
    assert until(events, "gone")["key"] == f"H{second}"

    office.queue.claim(first, office.ids["wang"])
    assert until(events, "line")["line"]["delivery"] == "waiting"
    with office.database.writing() as connection:
        messages.take_waiting(connection, "web:a")
    assert until(events, "delivery")["line"]["delivery"] == "delivered"

    office.accounts.set_password(office.ids["wang"], "ends the session")
    assert all(event["type"] != "line" for event in events)


def test_presence_follows_the_status_and_outlasts_a_logout_elsewhere(office):
    laptop, phone = office.client("wang"), office.client("wang")
    next(events := laptop.events())
    assert phone.post("/api/logout").ok and office.queue.is_staffed()
    assert laptop.call("PUT", "/api/status", {"is_away": True}).ok
    assert [each["status"] for each in until(events, "staff")["staff"]][1] == "away"
    assert not office.queue.is_staffed()


def test_of_two_agents_one_gets_the_chat_and_only_they_can_act(office):
    path = f"/api/handoffs/{office.hand_off('web:a')}"
    clients = {office.ids[login]: office.client(login) for login in ("wang", "zhao")}
    won, lost = together(*(lambda c=c: c.post(f"{path}/claim") for c in clients.values()))
    assert (won.status_code, lost.status_code) == (200, 409)

    holder = clients.pop(office.queue.latest("web:a").agent)
    [other] = clients.values()
    bodies = {"replies": {"text": "您好", "key": "k"}, "transfer": {"to": None}}
    for verb, body in (bodies | {"close": {}, "pictures": {}}).items():
        assert "不由您接待" in other.post(f"{path}/{verb}", **body).json()["error"]
    sent = [holder.post(f"{path}/replies", text="您好", key="k").json() for _ in range(2)]
    assert sent[0]["id"] == sent[1]["id"]
    assert office.replies("web:a") == ["您好"]


def test_a_picture_goes_only_to_the_customer_it_was_meant_for(office):
    path, wang = f"/api/handoffs/{office.hand_off('web:a')}", office.client("wang")
    wang.post(f"{path}/claim")
    assert "打不开" in wang.call("POST", f"{path}/pictures", data=b"<svg/>").json()["error"]
    anothers = keep_picture(office.database, "web:b", png())
    assert wang.post(f"{path}/replies", picture=anothers, key="a").status_code == 409

    name = wang.call("POST", f"{path}/pictures", data=png()).json()["picture"]
    assert wang.post(f"{path}/replies", picture=name, key="b").ok
    assert office.told("web:a")[-1]["picture"] == name
    assert wang.get(f"/api/pictures/{name}").headers["Content-Type"] == "image/jpeg"


def test_the_background_is_in_chinese_and_follows_the_task(office):
    wang, slots = office.client("wang"), {"order": "1001", "way": "换货", "reason": None}
    earlier = office.hand_off("wechat:a", customer="u7")
    office.queue.amend(earlier, state="closed", agent=office.ids["zhao"], rating=2, closed_at=1)
    task = {"task": "order_return", "status": "asking", "slots": slots}
    path = f"/api/cards/H{office.hand_off('web:a', customer='u7', task=task)}/background"

    background = wang.get(path).json()
    assert background["ratings"] == [{"rating": 2, "closed_at": 1, "agent": "小赵"}]
    assert (background["task"]["title"], background["task"]["status"]) == ("申请退换货", "办理中")
    shown = {each["label"]: each["value"] for each in background["task"]["slots"]}
    assert shown == {"订单号": "1001", "方式": "换货", "原因": None}

    step = {"source": "task", "task": "ticket", "status": "asking", "slots": {"mode": "flight"}}
    with office.database.writing() as connection:
        messages.record_replies(connection, "web:a", [{"text": "去哪里？", "trace": step}])
    assert wang.get(path).json()["task"]["slots"] == [{"label": "交通方式", "value": "飞机"}]


def test_of_two_agents_who_close_a_request_the_second_is_told(office):
    path = f"/api/requests/{office.file('web:a', needs_approval=True)}"
    wang, zhao = office.client("wang"), office.client("zhao")
    assert "人工办理" in wang.post(f"{path}/approve").json()["error"]
    won, lost = together(
        lambda: wang.post(f"{path}/done", note="已改好"),
        lambda: zhao.post(f"{path}/decline", note="已发货"),
    )
    assert won.ok and "其他同事" in lost.json()["error"]
    assert "已经被其他同事处理" in zhao.post(f"{path}/done").json()["error"]
    assert len(office.told("web:a")) == 1


def test_approval_reaches_the_back_end_and_can_be_tried_again(open_office, loopback):
    statuses, asked, may_answer = [503, 200], threading.Event(), threading.Event()

    def back_end():
        app = Sanic("erp")

        @app.post("/change_address")
        async def change_address(_):
            asked.set()
            await asyncio.to_thread(may_answer.wait, 30)
            return response.json({"outcome": "done"}, statuses.pop(0))

        return app

    office = open_office(shop_url=loopback(back_end).url, backend_timeout=10)
    path = f"/api/requests/{office.file('web:a', needs_approval=True)}"
    wang, zhao = office.client("wang"), office.client("zhao")
    with ThreadPoolExecutor() as pool:
        approving = pool.submit(wang.post, f"{path}/approve")
        assert asked.wait(30)
        declined = zhao.post(f"{path}/decline")
        may_answer.set()
    assert "正在处理" in declined.json()["error"]
    assert "重试" in approving.result().json()["error"]
    assert office.told("web:a") == []

    assert "已经办好" in wang.post(f"{path}/approve").json()["message"]
    assert "已经办好了" in office.told("web:a")[0]["text"]
