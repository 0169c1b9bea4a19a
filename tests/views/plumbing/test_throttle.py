from tournaments.views.plumbing.throttle import Throttle


def test_a_refund_that_comes_after_its_period_buys_no_extra_tries(rf):
    throttle, request = Throttle("test", tries=10, seconds=3600), rf.get("/")
    throttle.count(request, cost=-5)
    throttle.count(request, cost=10)
    assert throttle.is_spent(request)
